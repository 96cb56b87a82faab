package canvas

import "math"

// A Matrix is an affine transform, with the fields of a DOMMatrix.
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity changes nothing.
var Identity = Matrix{A: 1, D: 1}

// Apply transforms a point.
func (m *Matrix) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F
}

func (m *Matrix) rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	m.A, m.B, m.C, m.D = m.A*cos+m.C*sin, m.B*cos+m.D*sin, m.C*cos-m.A*sin, m.D*cos-m.B*sin
}

func (m *Matrix) scale(x, y float64) { m.A, m.B, m.C, m.D = m.A*x, m.B*x, m.C*y, m.D*y }

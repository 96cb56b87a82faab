package canvas

// A Matrix is an affine transform, with the fields of a DOMMatrix.
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity changes nothing.
var Identity = Matrix{A: 1, D: 1}

// Apply transforms a point.
func (m *Matrix) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F
}

// unapply returns the point that Apply takes to another. It is not finite if the transform flattens everything.
func (m *Matrix) unapply(x, y float64) (float64, float64) {
	x, y = x-m.E, y-m.F
	area := m.A*m.D - m.B*m.C
	return (m.D*x - m.C*y) / area, (m.A*y - m.B*x) / area
}

package frametest

// A reporter is the part of testing.TB that a Game uses. Each function between a test and its
// Fatal must call Helper, or go test prints a line of this package and not the test's own.
type reporter interface {
	Helper()
	Log(args ...any)
	Fatal(args ...any)
	Cleanup(func())
}

// noTest is the reporter of a Game that was given no test, as in an Example.
type noTest struct{}

func (noTest) Helper()           {}
func (noTest) Log(...any)        {}
func (noTest) Fatal(args ...any) { panic(args[0]) }
func (noTest) Cleanup(func())    {}

// check ends the test if the page has had an error since the last check.
func (g *Game[S]) check() {
	if message := g.page.fault; message != "" {
		g.t.Helper()
		g.page.fault = ""
		g.fail(message)
	}
}

func (g *Game[S]) fail(message string) {
	g.t.Helper()
	g.t.Fatal("frametest: " + message)
}

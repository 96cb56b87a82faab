package frametest

import "net/url"

// Address gives the page an address, for [frameloop.Env.Query]. The default is http://game.test/.
// To follow a link that another game has copied, give it that game's [Game.Clipboard].
func Address(address string) Option { return func(s *setup) { s.address = address } }

// Clipboard returns what the game has last copied, or "".
func (g *Game[S]) Clipboard() string { return g.page.clipboard }

func (p *page) url() *url.URL {
	address, err := serverURL().Parse(p.address)
	if err != nil {
		p.fault = "the page's Address is not valid: " + err.Error()
		return serverURL()
	}
	return address
}

func serverURL() *url.URL { return &url.URL{Scheme: "http", Host: "game.test", Path: "/"} }

func (p *page) Query(name string) string   { return p.url().Query().Get(name) }
func (p *page) Copy(text string, _ func()) { p.clipboard = text }

func (p *page) Link(name, value string) string {
	address := p.url()
	query := address.Query()
	query.Set(name, value)
	address.RawQuery = query.Encode()
	return address.String()
}

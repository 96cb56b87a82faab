package site

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheManualLinksToItsOwnPages(t *testing.T) {
	manual, err := Manual(fstest.MapFS{
		"README.md":     {Data: []byte("# A <b>\n\n[guide](docs/guide.md#start) ![shot](docs/shot.png) [`code`](examples/cavern) [Go](https://go.dev/doc.md)")},
		"docs/guide.md": {Data: []byte("# Guide\n\n## Start\n\n[back](../README.md) [up](#start)")},
		"docs/shot.png": {Data: []byte("pixels")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, wants := range map[string][]string{
		"README.html": {"<title>A &lt;b&gt; ", `href="guide.html#start"`, `src="shot.png"`, "> <code>code</code> <", `href="https://go.dev/doc.md"`},
		"guide.html":  {`id="start"`, `href="README.html"`, `href="#start"`},
		"shot.png":    {"pixels"},
	} {
		for _, want := range wants {
			if !strings.Contains(string(manual[name]), want) {
				t.Errorf("%s lacks %s:\n%s", name, want, manual[name])
			}
		}
	}
}

func TestEveryLinkInTheDocsResolves(t *testing.T) {
	repository := os.DirFS("../../..")
	manual, err := Manual(repository)
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := fs.Glob(repository, "docs/*.md")
	codeBlock := regexp.MustCompile("(?s)```.*?```")
	relativeLink := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]*))?\)`)
	for _, page := range append(pages, "README.md") {
		source, err := fs.ReadFile(repository, page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range relativeLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(string(source), ""), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which is missing", page, target)
			} else if anchor != "" && !strings.Contains(string(manual[published(target)]), ` id="`+anchor+`"`) {
				t.Errorf("%s links to %s#%s, which has no such heading", page, target, anchor)
			}
		}
	}
}

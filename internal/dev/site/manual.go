package site

import (
	"bytes"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// manualPage takes a title and a body. It is served from web/dist/docs.
const manualPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s · Frameloop</title>
<link rel="icon" href="../../icon.svg">
<link rel="stylesheet" href="../../site.css">
<nav class="site" aria-label="Pages">
<a href="../../index.html">Frameloop</a>
<a href="guide.html">Guide</a>
<a href="README.html#documentation">All docs</a>
</nav>
<main class="manual">
%s</main>
</html>
`

var markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))

// Manual returns the repository's README and docs as one folder of web pages, with their images.
// The site links to these, as a browser does not render Markdown.
func Manual(repository fs.FS) (bundle.Files, error) {
	names, err := fs.Glob(repository, "docs/*.*")
	if err != nil {
		return nil, err
	}
	manual := bundle.Files{}
	for _, name := range append(names, "README.md") {
		data, err := fs.ReadFile(repository, name)
		if err != nil {
			return nil, err
		}
		if path.Ext(name) == ".md" {
			data, err = render(name, data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		manual[published(name)] = data
	}
	return manual, nil
}

// published returns the name that a file of the repository has in the manual, or "" if it is not there.
func published(name string) string {
	switch {
	case name != "README.md" && path.Dir(name) != "docs":
		return ""
	case path.Ext(name) == ".md":
		return strings.TrimSuffix(path.Base(name), ".md") + ".html"
	}
	return path.Base(name)
}

func render(name string, source []byte) ([]byte, error) {
	document := markdown.Parser().Parse(text.NewReader(source))
	relink(document, path.Dir(name))
	labelCells(document, source)
	var body bytes.Buffer
	if err := markdown.Renderer().Render(&body, source, document); err != nil {
		return nil, err
	}
	firstLine, _, _ := strings.Cut(string(source), "\n")
	title := strings.Trim(firstLine, "#` \r")
	return fmt.Appendf(nil, manualPage, html.EscapeString(title), body.Bytes()), nil
}

// labelCells gives each cell of a table its column's heading, which site.css shows on a phone.
func labelCells(document ast.Node, source []byte) {
	for table := document.FirstChild(); table != nil; table = table.NextSibling() {
		if table.Kind() != tables.KindTable {
			continue
		}
		for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
			heading := table.FirstChild().FirstChild()
			for cell := row.FirstChild(); cell != nil; cell, heading = cell.NextSibling(), heading.NextSibling() {
				words := markup.ReplaceAll(heading.Lines().Value(source), nil)
				cell.SetAttributeString("data-heading", words)
			}
		}
	}
}

// markup matches what is not a word in a heading: code marks, and all of a link but its text.
var markup = regexp.MustCompile("[`[]|]\\([^)]*\\)")

// relink points the links and images under node, written in the folder dir, at the manual's files.
// A link to source code becomes plain text, as the site does not serve that.
func relink(node ast.Node, dir string) {
	for child := node.FirstChild(); child != nil; {
		next := child.NextSibling()
		relink(child, dir)
		switch child := child.(type) {
		case *ast.Image:
			child.Destination = address(child.Destination, dir)
		case *ast.Link:
			child.Destination = address(child.Destination, dir)
			if child.Destination == nil {
				unwrap(child)
			}
		}
		child = next
	}
}

// address returns where a destination is in the manual, or nil if it is a file that the manual lacks.
func address(destination []byte, dir string) []byte {
	target, err := url.Parse(string(destination))
	if err != nil || target.IsAbs() || target.Path == "" {
		return destination
	}
	target.Path = published(path.Join(dir, target.Path))
	if target.Path == "" {
		return nil
	}
	return []byte(target.String())
}

// unwrap replaces a node with its children.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
)

//go:embed report.html.tmpl
var reportSource string

// reportMark is in every report, so that a later command knows it may replace the file.
const reportMark = `<meta name="generator" content="frameloop check">`

// CheckFile finds what would stop WriteHTML, so that the command can fail before its work and not after it.
func CheckFile(path string) error {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("--report %s is in a folder that does not exist; make it, or name another file", path)
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("--report %s is a folder; name a file, such as report.html", path)
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	if old, _ := os.ReadFile(path); !bytes.Contains(old, []byte(reportMark)) {
		return fmt.Errorf("--report %s would replace a file that is no report; remove it, or name another", path)
	}
	return nil
}

// Figures are what the HTML report shows besides the results.
type Figures struct {
	Comparisons []Comparison
	Progress    []Curve // in seconds of play at ReferenceHz
	ReferenceHz float64
}

// WriteHTML writes the report as one file that needs no other.
func (r Report) WriteHTML(path string, figures Figures) error {
	page := struct {
		Report
		Comparisons      []Comparison
		Progress, Frames *plot
	}{
		Report:      r,
		Comparisons: figures.Comparisons,
		Progress:    newPlot("Time, s", fmt.Sprintf("Progress, in seconds of play at %v Hz", figures.ReferenceHz), figures.Progress...),
		Frames:      newPlot("Real time, s", "Frame time, ms", curveOfFrames(r.Observed.frameTimes)),
	}
	var file bytes.Buffer
	if err := template.Must(template.New("report").Parse(reportSource)).Execute(&file, page); err != nil {
		return err
	}
	if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
		return fmt.Errorf("could not write the report (%w); name another file with --report", err)
	}
	return nil
}

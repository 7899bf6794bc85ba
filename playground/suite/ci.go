package suite

import (
	"encoding/xml"
	"fmt"
	"strings"

	"hooklab/labs/store"
)

// JUnitFile is the file that holds a JUnit report.
var JUnitFile = store.Export{Name: "a JUnit report", Endings: []string{".xml"}, Opening: xml.Header + "<testsuites"}

type junitSuites struct {
	XMLName  xml.Name      `xml:"testsuites"`
	Tests    int           `xml:"tests,attr"`
	Failures int           `xml:"failures,attr"`
	Suites   []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr,omitempty"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Skipped *junitFailure `xml:"skipped"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// JUnit is the report as JUnit XML, with a suite for each file.
func (r *Report) JUnit() ([]byte, error) {
	all := junitSuites{Tests: len(r.Tests), Failures: r.Failed}
	var suite *junitSuite
	taken := map[[2]string]bool{}
	for _, t := range r.Tests {
		if suite == nil || suite.Name != t.File {
			suite = &junitSuite{Name: t.File}
			all.Suites = append(all.Suites, suite)
		}
		c := junitCase{Name: t.Name, Class: "hooklab." + t.Agent, File: t.File, Line: t.Line, Time: fmt.Sprintf("%.3f", t.Seconds)}
		// GitLab keeps one case of each class and name.
		for n := 2; taken[[2]string{c.Class, c.Name}]; n++ {
			c.Name = fmt.Sprintf("%s (%d)", t.Name, n)
		}
		taken[[2]string{c.Class, c.Name}] = true
		if suite.Tests++; t.Fails() {
			suite.Failures++
			c.Failure = &junitFailure{t.Summary(), t.Details()}
		} else if !t.Passed {
			suite.Skipped++
			c.Skipped = &junitFailure{t.Skipped + t.KnownFailure, t.Details()}
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// Annotations are the lines that make GitHub Actions mark each failed test in its file.
// GitHub wants a file's path from the top of the repository, which place gives.
func (r *Report) Annotations(place func(file string) string) (lines []string) {
	add := func(level, file string, line int, title, message string) {
		at := fmt.Sprintf("file=%s,line=%d,title=%s", escapeProperty(place(file)), line, escapeProperty(title))
		lines = append(lines, "::"+level+" "+at+"::"+escapeMessage(message))
	}
	for _, t := range r.Tests {
		if t.Fails() {
			add("error", t.File, t.Line, t.Name, t.Details())
		} else if t.Note != "" {
			add("warning", t.File, t.Line, t.Name, t.Note)
		}
	}
	return lines
}

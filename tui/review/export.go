package review

import (
	"context"
	"io"
	"path/filepath"

	"hooklab/grader/cohort"
	"hooklab/labs/store"
	"hooklab/tui/ui"
)

func (s *Screen) export() {
	class := s.class
	file := func(kind store.Export, write func(io.Writer) error) func(string) error {
		return func(path string) error { return kind.Write(path, write) }
	}
	feedback := func(dir string) error {
		_, err := class.WriteFeedback(dir)
		return err
	}
	formats := []struct {
		about, path string
		write       func(path string) error
	}{
		{"A gradebook (CSV)", "gradebook.csv", file(cohort.CSV, class.WriteCSV)},
		{"One web page (HTML)", "class.html", file(cohort.HTML, class.WriteHTML)},
		{"Everything (JSON)", "class.json", file(cohort.JSON, class.WriteJSON)},
		{"Feedback (a folder, with a file for each learner)", "feedback", feedback},
	}
	var items []ui.Item
	for _, format := range formats {
		items = append(items, ui.Item{Text: format.about})
	}
	s.app.Choose("Export", "", items, func(i int) {
		suggested, _ := filepath.Abs(formats[i].path)
		q := ui.Question{Title: "Export to", About: "An earlier export there is replaced.", Text: suggested}
		write := func(_ context.Context, path string) (string, error) { return path, formats[i].write(path) }
		ui.AskSlow(s.app.Window, q, write, func(path string) { s.app.Say("Wrote " + path) })
	})
}

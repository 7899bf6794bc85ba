package cohort

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

var columns = []string{
	"learner", "name", "submitted", "lab", "status", "score", "checks_passed", "checks_required", "failed", "wrong_turns",
	"hints", "minutes", "saw_walk_through", "saw_reference", "predictions_right", "predictions",
	"written_points", "written_unmarked", "written_questions", "comments", "problem", "drill",
}

// WriteCSV writes a gradebook, with a row for each lab of each learner, and for each who is missing.
func (c *Class) WriteCSV(w io.Writer) error {
	marks, err := c.Marks()
	if err != nil {
		return err
	}
	// Without a byte order mark, Excel garbles accented names.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	rows := [][]string{columns}
	for _, work := range c.allWork() {
		var row []string
		for _, value := range work.row(marks) {
			row = append(row, cell(fmt.Sprint(value)))
		}
		rows = append(rows, row)
	}
	for _, name := range c.Missing {
		row := make([]string, len(columns))
		row[slices.Index(columns, "name")], row[slices.Index(columns, "status")] = cell(name), "missing"
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (w *Work) row(marks Marks) []any {
	// Work that was not graded has no score, which is not the same as 0.
	verdict := []any{"", "", "", "", ""}
	if w.Report != nil {
		var failed, turns []string
		for _, check := range w.Report.Checks {
			if !check.Passed && !check.Extension {
				failed = append(failed, check.ID)
			}
			if check.WrongTurn != "" {
				turns = append(turns, check.ID+"/"+check.WrongTurn)
			}
		}
		passed, required := w.Report.Count()
		verdict = []any{fmt.Sprintf("%.2f", w.Report.Score), passed, required, strings.Join(failed, " "), strings.Join(turns, " ")}
		if w.Record.Applied {
			verdict[0] = "" // the reference earned it, not the learner
		}
	}
	var (
		right, predictions, unmarked, open int
		points                             float64
		comments                           []string
	)
	for _, a := range w.Answers(marks) {
		switch {
		case !a.Open:
			predictions, right = predictions+1, right+int(a.Credit.Points())
		case a.AwaitsMark():
			open, unmarked = open+1, unmarked+1
		default:
			open, points = open+1, points+a.Credit.Points()
		}
		if a.Comment != "" && !a.Stale {
			comments = append(comments, a.Question+": "+a.Comment)
		}
	}
	row := append([]any{w.Learner.ID, w.Learner.Name, w.Learner.Submitted.Format(time.RFC3339), w.ID, w.Status()}, verdict...)
	return append(row, w.Hints(), w.Minutes(), w.Record.SawWalkThrough, w.Record.SawReference, right, predictions,
		points, unmarked, open, strings.Join(comments, " | "), w.Problem, w.Record.Drill.String())
}

// formula matches what a spreadsheet would work out. Some split cells at semicolons, whatever the quotes.
var formula = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)

// cell keeps text as text, on one line.
func cell(text string) string {
	return formula.ReplaceAllString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text), "$1'$2")
}

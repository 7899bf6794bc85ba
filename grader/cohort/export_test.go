package cohort_test

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"hooklab/grader/cohort"
	"hooklab/labs/progress"
	"hooklab/sessions/sessiontest"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	sessiontest.Must(t, write(&b))
	return b.String()
}

func firstRow(t *testing.T, class *cohort.Class) map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(written(t, class.WriteCSV))).ReadAll()
	sessiontest.Must(t, err)
	row := map[string]string{}
	for i, column := range rows[0] {
		row[column] = rows[1][i]
	}
	return row
}

func TestLearnersTextStaysText(t *testing.T) {
	t.Parallel()
	const name, answer = `=1+1;@SUM("<img src=x>")`, "</dd><script>alert(1)</script>\x1b[2J"
	d := newFacilitator(t)
	d.starts().guard(`echo '<iframe>' >&2; exit 2`).record(func(r *progress.Lab) { r.Answers["why"] = answer }).submit(name)
	class := d.review(cohort.Options{})
	if got := firstRow(t, class)["name"]; got != `'=1+1;'@SUM("<img src=x>")` {
		t.Errorf("the gradebook has %s", got)
	}
	page := written(t, class.WriteHTML)
	for _, tag := range []string{"img", "script", "iframe"} {
		if strings.Contains(page, "<"+tag) || !strings.Contains(page, "&lt;"+tag) {
			t.Errorf("the page does not show <%s as text", tag)
		}
	}
	var got struct {
		Learners []struct {
			Name string
			Labs []struct{ Answers []cohort.Answer }
		}
	}
	sessiontest.Must(t, json.Unmarshal([]byte(written(t, class.WriteJSON)), &got))
	if l := got.Learners[0]; l.Name != name || l.Labs[0].Answers[1].Text != answer {
		t.Errorf("the JSON has %+v", l)
	}
}

func TestAMarkLastsUntilTheAnswerChanges(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	l := d.starts().record(func(r *progress.Lab) { r.Answers["guess"], r.Answers["why"] = "Two", "It just does." })
	l.submit("A")
	class := d.gather()
	w := class.Learners[0].Work[0]
	for question, credit := range map[string]cohort.Credit{"guess": cohort.Wrong, "why": "splendid"} {
		if _, err := class.SetMark(w, question, cohort.Mark{Credit: credit}); err == nil {
			t.Errorf("%s was marked %s", question, credit)
		}
	}
	_, err := class.SetMark(w, "why", cohort.Mark{Credit: cohort.Partly, Comment: "Say more."})
	sessiontest.Must(t, err)
	l.submit("A")
	if row := firstRow(t, d.gather()); row["predictions_right"] != "1" || row["written_points"] != "0.5" || row["comments"] != "why: Say more." {
		t.Errorf("with the same answer: %v", row)
	}
	l.record(func(r *progress.Lab) { r.Answers["why"] = "Others are failures." }).submit("A")
	if row := firstRow(t, d.gather()); row["written_points"] != "0" || row["written_unmarked"] != "1" {
		t.Errorf("with a new answer: %v", row)
	}
}

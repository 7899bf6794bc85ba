package cohort_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hooklab/grader/cohort"
	"hooklab/sessions/sessiontest"
)

func rosterFile(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "class.csv")
	sessiontest.Must(t, os.WriteFile(file, []byte(text), 0o644))
	return file
}

func TestARosterIsReadAsSpreadsheetsSaveIt(t *testing.T) {
	t.Parallel()
	want := []string{"Seat, Café", "Seat 2"}
	for form, text := range map[string]string{
		"commas":             "id,name\n1,\"Seat, Café\"\n2,Seat 2\n",
		"semicolons":         "\ufeffid;Name\r\n1;Seat, Café\r\n2;Seat 2",
		"tabs":               "NAME \tid\nSeat, Café\t1\n Seat\u00a0 2\t2\n",
		"one column":         "name\n----\nSeat, Cafe\u0301\nSeat 2\n",
		"a title, and a gap": "The \"spring\" class,\n,\nid,name\n1,\"Seat, Café\"\n,\n2,Seat 2,,\n",
	} {
		if got, err := cohort.ReadRoster(rosterFile(t, text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", form, got, err)
		}
	}
}

func TestARosterThatCouldBeMisreadIsRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"first,last\nSeat,1\n":     `no column headed "name"`,
		"name,name\nSeat,Group\n":  "two columns",
		"name\n":                   "lists nobody",
		"name\nCaf\xe9\n":          "not UTF-8",
		"name,id\nSeat, Café,1\n":  "line 2 has more cells",
		"name,id\nSeat,1\n,2\n":    "line 3 has no name",
		"name,id\n\"Seat,1\nB,2\n": "save it again",
	} {
		if names, err := cohort.ReadRoster(rosterFile(t, text)); err == nil {
			t.Errorf("%q was read as %q", text, names)
		} else {
			sessiontest.Contains(t, "the error", err.Error(), want)
		}
	}
}

func TestEachNameOnARosterNeedsItsOwnLearner(t *testing.T) {
	t.Parallel()
	d := newFacilitator(t)
	d.roster = rosterFile(t, "name\nSeat 1\nSeat 1\n\"Café, Seat\"\nSeat Two\nTwo Seat\n")
	if class := d.gather(); len(class.Missing) != 5 {
		t.Errorf("before any file arrives, %q are missing", class.Missing)
	}
	for _, name := range []string{"Seat 1", "seat cafe", "Two Seat", "Visitor"} {
		d.starts().submit(name)
	}
	class := d.gather()
	if !slices.Equal(class.Missing, []string{"Seat 1", "Seat Two"}) || !slices.Equal(class.Unlisted, []string{"Visitor"}) {
		t.Errorf("%q are missing, and %q are not listed", class.Missing, class.Unlisted)
	}
}

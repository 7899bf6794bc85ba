package cohort

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"hooklab/sessions/doc"
)

// ReadRoster returns the names in the column "name" of a CSV file.
func ReadRoster(file string) ([]string, error) {
	data, err := doc.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the roster: %w", err)
	}
	names, err := rosterNames(doc.Text(data))
	if err != nil {
		return nil, fmt.Errorf("cannot use the roster %s: %w", file, err)
	}
	return names, nil
}

func rosterNames(text string) (names []string, err error) {
	if !utf8.ValidString(text) {
		return nil, errors.New(`it is not UTF-8 text, so its names could be misread; save it as "CSV UTF-8"`)
	}
	// The separator depends on the spreadsheet's language. The right one splits the heading into most columns.
	// With one column that is the tab, which leaves a comma in a name alone.
	var rows *csv.Reader
	var heading []string
	for _, separator := range "\t;," {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		if found := findHeading(r); len(found) > len(heading) {
			rows, heading = r, found
		}
	}
	column := slices.IndexFunc(heading, isNameHeading)
	if column < 0 {
		return nil, errors.New(`it has no column headed "name"; add one, with each learner's whole name`)
	} else if slices.ContainsFunc(heading[column+1:], isNameHeading) {
		return nil, errors.New(`it has two columns headed "name"; rename the one that is not the learner's`)
	}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%w; save it again from a spreadsheet", err)
		}
		switch line, _ := rows.FieldPos(0); {
		case isBlank(row...):
		case len(row) > len(heading) && !isBlank(row[len(heading):]...):
			return nil, fmt.Errorf("line %d has more cells than the heading; put quotes around a cell that holds %q", line, rows.Comma)
		case len(row) <= column || isBlank(row[column]):
			return nil, fmt.Errorf("line %d has no name; fill it in, or delete the line", line)
		case isNameHeading(row[column]):
			return nil, fmt.Errorf(`line %d is a second heading "name"; leave just one`, line)
		default:
			names = append(names, norm.NFC.String(strings.Join(strings.Fields(row[column]), " ")))
		}
	}
	if names == nil {
		return nil, errors.New(`it lists nobody; put each learner below the heading "name"`)
	}
	return names, nil
}

// findHeading reads past any title, up to the row that has a cell "name".
func findHeading(r *csv.Reader) []string {
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil && slices.ContainsFunc(row, isNameHeading) {
			return row
		}
	}
}

func isNameHeading(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), "name") }

// isBlank is true of a ruled line too.
func isBlank(cells ...string) bool {
	return !strings.ContainsFunc(strings.Join(cells, ""), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// compareRoster pairs each name with one learner, and notes who is left over on either side.
// Names that are spelt alike are paired first, so that a near match cannot take another person's place.
func (c *Class) compareRoster(names []string) {
	left := slices.Clone(c.Learners)
	for _, spelling := range []func(string) string{norm.NFC.String, looseName} {
		names = slices.DeleteFunc(names, func(name string) bool {
			wanted := spelling(name)
			i := slices.IndexFunc(left, func(l *Learner) bool { return spelling(l.Name) == wanted })
			if i >= 0 {
				left = slices.Delete(left, i, i+1)
			}
			return i >= 0
		})
	}
	c.Missing, c.Unlisted = names, []string{}
	for _, l := range left {
		c.Unlisted = append(c.Unlisted, l.Label)
	}
}

// looseName drops what differs between a register and what people type: case, accents, punctuation and word order.
func looseName(name string) string {
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f', r == '\'', r == '’', unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsPunct(r), unicode.IsControl(r):
			return ' '
		}
		return r
	}, norm.NFKD.String(cases.Fold().String(name))))
	slices.Sort(words)
	return strings.Join(words, " ")
}

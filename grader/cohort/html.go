package cohort

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed page.html
var pageSource string

// WriteHTML writes one page that needs no other file and runs no script.
func (c *Class) WriteHTML(w io.Writer) error {
	learners, err := c.dossiers()
	if err != nil {
		return err
	}
	page, err := template.New("page").Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		*Class
		Dossiers []dossier
	}{c, learners})
}

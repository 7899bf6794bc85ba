package playground

import (
	"crypto/sha256"
	"fmt"

	"hooklab/labs"
	"hooklab/labs/store"
)

// Disclosure is what the user is shown before a project's commands first run.
type Disclosure struct {
	Folder string
	Lines  []string
	// Digest changes when the hooks or their scripts do, and the user is asked again.
	Digest string

	// extra stands for what one run adds. It is remembered apart, so that agreeing to one session does not forget another.
	extra string
	agent string
}

func digest(parts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// records are the keys and digests that stand for agreement.
func (d Disclosure) records() map[string]string {
	key := d.Folder
	if d.agent != "" {
		key += " for " + d.agent
	}
	records := map[string]string{key: d.Digest}
	if d.extra != "" {
		records[key+" with "+d.extra[:16]] = d.extra
	}
	return records
}

// Given reports whether there is no need to ask: nothing would run, or the user has agreed to just this.
func (d Disclosure) Given(consent store.Consent) bool {
	for key, digest := range d.records() {
		if len(d.Lines) > 0 && !consent.Given(key, digest) {
			return false
		}
	}
	return true
}

// Give records the user's agreement.
func (d Disclosure) Give(consent store.Consent) error {
	for key, digest := range d.records() {
		if err := consent.Give(key, digest); err != nil {
			return err
		}
	}
	return nil
}

// Editing is called before hooklab lends the terminal to an editor, and renew when it comes back.
// If the user had agreed to the project as it was, they are not asked about their own edit.
func (p Project) Editing(consent store.Consent, intents ...Intent) (renew func() error) {
	before := p.Disclose(intents...)
	agreed := len(before.Lines) > 0 && before.Given(consent)
	return func() error {
		if !agreed {
			return nil
		}
		return p.Disclose(intents...).Give(consent)
	}
}

// DiscloseLab says that a lab from a folder runs commands. For a built-in lab it is empty.
func DiscloseLab(lab *labs.Lab) Disclosure {
	if lab.Dir == "" {
		return Disclosure{}
	}
	d := Disclosure{Folder: lab.Dir, Digest: lab.Digest()}
	d.Lines = append(d.Lines, "the hooks, scripts and probes of the lab "+lab.ID+", which is not built in")
	for _, command := range lab.Commands() {
		d.Lines = append(d.Lines, "$ "+command)
	}
	return d
}

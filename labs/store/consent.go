package store

import "path/filepath"

const consentFormat = 1

type consents struct {
	Header
	// Folders holds, for each folder whose commands may run, a digest of what was shown.
	Folders map[string]string `json:"folders"`
}

// Consent remembers whose commands the user has agreed to run.
type Consent struct{ path string }

// ConsentIn is the consent file of a hooklab home.
func ConsentIn(home string) Consent { return Consent{filepath.Join(home, "consent.json")} }

// Given reports whether the user agreed to a folder as the digest now finds it.
func (c Consent) Given(folder, digest string) bool {
	all, _ := Load[consents](c.path, consentFormat) // a damaged file means asking again
	return digest != "" && all.Folders[folder] == digest
}

// Give records agreement.
func (c Consent) Give(folder, digest string) error {
	_, err := Update(c.path, consentFormat, func(all *consents) {
		if all.Folders == nil {
			all.Folders = map[string]string{}
		}
		all.Folders[folder] = digest
	})
	return err
}

package claude

import (
	"path/filepath"
	"regexp"
)

var notInSlug = regexp.MustCompile(`[^A-Za-z0-9]`)

// TranscriptPath implements hooks.Transcriber.
func (s *session) TranscriptPath() string { return s.transcript("") }

func (s *session) transcript(part string) string {
	slug := notInSlug.ReplaceAllString(s.Dir, "-")
	return filepath.Join(s.StateDir(configDir(s.Site)), "projects", slug, s.ID.String()+part+".jsonl")
}

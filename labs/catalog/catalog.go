// Package catalog holds the built-in labs, sessions, drills and the Larkspur project.
//
// Fixtures spell a leading dot as "dot-", so that no agent or git that a
// contributor runs takes their .claude folder or .gitignore for its own.
package catalog

import "embed"

// Files is the catalog.
//
//go:embed all:labs all:sessions all:larkspur drill topics.md
var Files embed.FS

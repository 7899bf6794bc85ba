// Package recordings holds runs of the real agents, and the tests that hold the
// engine to them. It has no code of its own. docs/recordings.md describes the format.
package recordings

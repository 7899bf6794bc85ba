//go:build !linux

package workspace

// watch hears nothing on this system, so a survey always walks.
type watch struct{}

func newWatch(string) *watch                 { return nil }
func (*watch) add(string, string)            {}
func (*watch) drain(string) ([]string, bool) { return nil, false }
func (*watch) close()                        {}

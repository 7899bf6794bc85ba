package sessiontest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// Guard is a server on loopback that refuses every call which an http hook tells it of.
type Guard struct {
	Calls atomic.Int32
	url   string
}

// NewGuard starts a guard that lasts as long as the test.
func NewGuard(t testing.TB) *Guard {
	t.Helper()
	g := new(Guard)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		g.Calls.Add(1)
		fmt.Fprint(w, `{"decision": "block", "reason": "The server says no."}`)
	}))
	t.Cleanup(server.Close)
	g.url = server.URL
	return g
}

// At is the guard's URL, with another spelling of its host.
func (g *Guard) At(host string) string {
	return strings.Replace(g.url, "127.0.0.1", host, 1) + "/guard"
}

// Requests is a project for Claude Code with an http hook before each call. Further keys go into its entry.
func Requests(url string, keys ...string) Files {
	entry := strings.Join(append(keys, `"type": "http", "url": "`+url+`"`), ", ")
	return Files{".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{` + entry + `}]}]}}`}
}

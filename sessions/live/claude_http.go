package live

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

const (
	allowedURLs = "allowedHttpHookUrls"
	// standInStatus tells the run of a stand-in from that of a project's own hook.
	standInStatus = 299
)

var withheld = regexp.MustCompile(`^HTTP hook blocked: (.*) does not match any pattern in ` + allowedURLs)

// confineRequests gives the settings with which the program sends only the http hooks that the engine would: those
// for loopback that the script does not answer. A hook that it answers gets a stand-in, which asks the scripted model's server.
// The replacer puts each hook's own URL back where the program quotes its stand-in's.
func confineRequests(in setting) (*doc.Node, *strings.Replacer, error) {
	allowed, events := []string{}, doc.Object()
	add := func(hook hooks.Hook, entry *doc.Node) {
		group := doc.Object("matcher", hook.Matcher, "hooks", doc.Array(entry.Without("onFailure").Without("headers")))
		events = events.With(hook.Event, doc.Array(append(events.Get(hook.Event).Elements(), group)...))
	}
	standIns := map[string]string{}
	var urls []string
	for _, hook := range in.config.Hooks {
		answer, answered := in.host.Options.AnswerFor(hook.Event, hook.Command)
		if hook.Type != hooks.HTTPType {
			continue
		} else if !answered && hook.OnLoopback() && !strings.Contains(hook.Command, "*") { // a star would be a wildcard
			allowed = append(allowed, hook.Command)
			continue
		}
		if err := canWithhold(in, hook, answered); err != nil {
			return nil, nil, err
		}
		if failsClosed(hook) {
			add(hook, hook.Entry) // of two entries for one URL, the last one's options count
		}
		if key := hook.PluginID + hook.Event + hook.Command; answered {
			if standIns[key] == "" {
				standIns[key] = in.model.serveAnswer(answer)
				urls = append(urls, standIns[key], hook.Command)
			}
			allowed = append(allowed, standIns[key])
			add(hook, hook.Entry.With("url", standIns[key]))
		}
	}
	return doc.Object(allowedURLs, doc.Array(allowed...), "hooks", events), strings.NewReplacer(urls...), nil
}

func failsClosed(hook hooks.Hook) bool { return hook.Entry.Get("onFailure").Str() == "block" }

// canWithhold is an error if keeping a hook's request back would fail, or would change what the session does.
func canWithhold(in setting, hook hooks.Hook, answered bool) error {
	inFrontMatter := hook.Skill+hook.Subagent != ""
	sentElsewhere := slices.ContainsFunc(in.config.Hooks, func(other hooks.Hook) bool {
		_, otherAnswered := in.host.Options.AnswerFor(other.Event, other.Command)
		return other.Command == hook.Command && other.OnLoopback() && answered && !otherAnswered
	})
	var why string
	switch file := claude.SettingsWith(in.host.AgentSite(), in.host.Dir(), allowedURLs); {
	case file != "":
		why = file + " adds its own " + allowedURLs
	case sentElsewhere:
		why = "the script answers its URL on some events only"
	case answered && inFrontMatter:
		why = "it cannot answer for a hook in front matter"
	case failsClosed(hook) && (inFrontMatter || hook.PluginID != "" || hook.Scope == "managed"):
		why = "its onFailure would then block"
	default:
		return nil
	}
	return fmt.Errorf("live mode cannot keep back the request of the http hook at %s:%d, since %s%s", hook.File, hook.Line, why, instead)
}

// serveAnswer gives a URL that replies with one of the script's answers.
func (m *model) serveAnswer(answer hooks.ScriptedAnswer) string {
	path := "/answers/" + rand.Text()
	m.routes.HandleFunc("POST "+path, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(standInStatus)
		_, _ = io.WriteString(w, answer.Text()) // a program that has gone is noticed by its output ending
	})
	return m.url + path
}

// readRequest corrects the run of an http hook. The program reports its status as an exit status, and one that was kept back as failed.
func readRequest(hook *startedHook, options hooks.Options) {
	result := hook.Process
	if match := withheld.FindStringSubmatch(result.Stderr); match != nil {
		answer, answered := options.AnswerFor(hook.event, match[1])
		if hook.Type, result.Stderr = hooks.HTTPType, ""; answered {
			result.Status, result.Stdout = http.StatusOK, answer.Text()
			hook.Record(result)
		} else {
			hook.Fired, hook.Stderr = false, ""
			hook.Explain(hooks.NotRun, hooks.Assumed, hooks.NotContacted)
		}
	} else if result.Exit == standInStatus {
		hook.Status, hook.Stdout = standInStatus, "" // its words count as those of the hook that it stands in for
	}
}

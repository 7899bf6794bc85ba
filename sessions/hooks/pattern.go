package hooks

import (
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// patternTime bounds a pattern that backtracks without end.
const patternTime = time.Second

var (
	patterns sync.Map
	// .NET has these groups and JavaScript does not.
	foreignGroup = regexp.MustCompile(`\(\?([a-zA-Z-]+\)|[>#'P(])`)
	// A bracket in an escape or a class opens no group.
	quoted = regexp.MustCompile(`(?s)\\.|\[(\\.|[^\]\\])*\]`)
)

// Pattern tests an unanchored JavaScript regular expression.
func Pattern(expr, subject string) (bool, error) {
	cached, ok := patterns.Load(expr)
	if !ok {
		if foreignGroup.MatchString(quoted.ReplaceAllString(expr, ".")) {
			return false, errors.New("JavaScript has no such (?…) group")
		}
		re, err := regexp2.Compile(expr, regexp2.ECMAScript)
		if err != nil {
			return false, err
		}
		re.MatchTimeout = patternTime
		cached, _ = patterns.LoadOrStore(expr, re)
	}
	return cached.(*regexp2.Regexp).MatchString(subject)
}

// MatchesPattern is the matching of an agent in which even a plain word is an unanchored pattern.
func MatchesPattern(matcher, subject string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	matched, _ := Pattern(matcher, subject)
	return matched
}

// Mismatch explains why a matcher did not accept a subject.
func Mismatch(agent Agent, matcher, subject string) string {
	if _, err := Pattern(matcher, subject); err != nil {
		return fmt.Sprintf("Its matcher, %s, is not a valid pattern, so it matches nothing.", matcher)
	}
	why := fmt.Sprintf("Its matcher, %s, does not match %s.", matcher, subject)
	if loose, _ := Pattern("^(?i:"+matcher+")$", subject); loose && !agent.Matches(matcher, subject) {
		why += " Case counts."
	}
	return why
}

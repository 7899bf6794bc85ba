package grader

import (
	"fmt"
	"regexp"
)

// reasonWord is two letters or more, or one character of a script that puts no spaces between words.
var reasonWord = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\pL\pM]{2,}`)

// IsReason reports whether a hook's words could tell the model why. They are at least one word, or as many as is asked.
func IsReason(text string, words int) bool {
	return len(reasonWord.FindAllString(text, -1)) >= max(words, 1)
}

// checkReasonLength refuses a reason that is only a token. Having none at all is a fault of its own.
func (c *checker) checkReasonLength(want *bool, text string) {
	if want != nil && *want && text != "" {
		observed := fmt.Sprintf("it was told only %s, which is too short to say why or what to do instead", quote(text))
		c.require(IsReason(text, c.reasonWords), "the model to hear why", observed,
			"The model was told only "+quote(text)+", which is too short to say why or what to do instead.")
	}
}

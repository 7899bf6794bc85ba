package grader

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"time"

	"hooklab/labs"
	"hooklab/sessions/doc"
)

// NewSeed picks a seed that is short enough to type.
func NewSeed() uint32 { return 1 + rand.Uint32N(999999) }

// variables returns a function that fills in a test's item, and the names that
// it draws from the seed so that a hook cannot pass by knowing the samples.
func variables(seed uint32, test string, item *doc.Node) func(string) string {
	salt := fnv.New64a()
	_, _ = salt.Write([]byte(test + item.JSON()))
	random := rand.New(rand.NewPCG(uint64(seed), salt.Sum64()))
	days := func(sign int) string {
		return time.Now().AddDate(0, 0, sign*(3+random.IntN(300))).Format(time.DateOnly)
	}
	drawn := strings.NewReplacer(
		"{{word}}", word(random, "b"), "{{word2}}", word(random, "k"), "{{word3}}", word(random, "z"),
		"{{number}}", fmt.Sprint(30000+random.IntN(30000)), "{{number2}}", fmt.Sprint(60000+random.IntN(30000)),
		"{{future}}", days(1), "{{past}}", days(-1),
		// Close to midnight this is tomorrow, so that it has not passed by the time a hook looks.
		"{{today}}", time.Now().UTC().Add(time.Minute).Format(time.DateOnly),
	)
	items := labs.ItemFiller(item)
	return func(text string) string { return drawn.Replace(items(text)) }
}

// word is easy to read and means nothing. Its letters spell no word that a guard might look for.
func word(random *rand.Rand, first string) string {
	const vowels, consonants = "aiou", "bklvz"
	pick := func(letters string) string { return string(letters[random.IntN(len(letters))]) }
	return first + pick(vowels) + pick(consonants) + pick(vowels) + pick(consonants) + pick(vowels)
}

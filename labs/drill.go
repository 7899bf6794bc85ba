package labs

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"sync"

	"hooklab/labs/catalog"
	"hooklab/labs/progress"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/mutate"
	"hooklab/sessions/workspace"
)

// DrillID is the id of every drill. A home has one at a time.
const DrillID = "drill"

// Level is how hard a drill is.
type Level struct {
	ID     string        `doc:"id"`
	About  string        `doc:"about"`
	Faults int           `doc:"faults"`
	Kinds  []mutate.Kind `doc:"kinds"`
}

// symptom is what a learner is told of some kinds of fault.
type symptom struct {
	Kinds   []mutate.Kind `doc:"kinds"`
	Symptom string        `doc:"symptom"`
	Clues   []string      `doc:"clues"`
	Journal string        `doc:"journal"`
}

// faultTable is the catalog's drill/faults.yaml.
type faultTable struct {
	Names    map[string][]string `doc:"names"`
	Levels   []Level             `doc:"levels"`
	Hooks    map[string]string   `doc:"hooks"`
	Symptoms []symptom           `doc:"symptoms"`
}

var faults = sync.OnceValue(func() (table faultTable) {
	const file = DrillID + "/faults.yaml"
	data, _ := fs.ReadFile(catalog.Files, file) // it is embedded, and tested
	_ = doc.Decode(file, data, &table)
	return table
})

// Levels lists the levels of drill, the easiest first.
func Levels() []Level { return faults().Levels }

// NewDrillSeed picks a seed that is short enough to pass on.
func NewDrillSeed() uint32 { return 1 + rand.Uint32N(99999) }

// drawn orders names by their hashes with a seed. So the order is the same on any machine, and a name that a
// later version adds leaves the others in their order.
func drawn(seed uint32, purpose string, names []string) []string {
	rank := func(name string) []byte {
		sum := sha256.Sum256(fmt.Appendln(nil, seed, purpose, name))
		return sum[:]
	}
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return bytes.Compare(rank(a), rank(b)) })
}

// NewDrill makes a lab of working hooks with faults planted in them. With no level, the seed chooses that too.
// It runs nothing.
func NewDrill(ctx context.Context, drill progress.Drill) (*Lab, error) {
	drill.Level = cmp.Or(drill.Level, Levels()[int(drill.Seed%uint32(len(Levels())))].ID)
	level, err := byID("level", drill.Level, Levels(), func(l Level) string { return l.ID })
	if err != nil {
		return nil, err
	}
	lab, err := workingDrill(drill)
	if err != nil {
		return nil, err
	}
	root, err := workspace.NewScratch(lab.Project)
	if err != nil {
		return nil, err
	}
	defer root.Remove()
	for range level.Faults {
		if err := lab.plant(ctx, level, Workspace{Root: root}.asCopy(nil)); err != nil {
			return nil, fmt.Errorf("cannot make the drill %s: %w", drill, err)
		}
	}
	lab.describeFaults()
	return lab, nil
}

// workingDrill is a drill with its names drawn, and no fault yet.
func workingDrill(drill progress.Drill) (*Lab, error) {
	files, _ := fs.Sub(catalog.Files, DrillID) // it is embedded
	template, err := load(files, DrillID, DrillID)
	if err != nil {
		return nil, err
	}
	var pairs []string
	for word, names := range faults().Names {
		names = drawn(drill.Seed, word, names)
		pairs = append(pairs, word+"_1", names[0], word+"_2", names[1])
	}
	fill := strings.NewReplacer(pairs...).Replace
	lab := &Lab{Drill: drill, Briefing: fill(template.Briefing), Journal: template.Journal, Assets: template.Assets, File: template.File}
	if err := doc.Bind(template.Node.Rewrite(fill), lab); err != nil {
		return nil, err
	}
	lab.Title = "Drill " + drill.String()
	// Laid out as it is after each fault, so that no fault shows by its layout.
	for name, text := range lab.History[0].Write {
		lab.History[0].Write[name] = laidOut(name, text)
	}
	lab.History[0].Modes, lab.Answers[0].Write = map[string]string{}, map[string]string{}
	return lab, nil
}

func laidOut(file, text string) string {
	var indented bytes.Buffer
	if path.Ext(file) != ".json" || json.Indent(&indented, []byte(text), "", "  ") != nil {
		return text
	}
	return indented.String()
}

// checkOf is the check that tests the hook that a fault is in.
func checkOf(fault mutate.Mutant) string {
	return strings.TrimSuffix(path.Base(fault.Hooks[0].Command), ".sh")
}

// plant puts a fault in a hook that has none. It goes into the only commit, so git does not give it away.
// The kind is drawn first, so that one with many mutants comes up no more often than the others.
func (l *Lab) plant(ctx context.Context, level Level, scratch *Copy) error {
	start, reference := &l.History[0], &l.Answers[0]
	if err := start.Apply(ctx, l.Assets, scratch, scratch.Fill); err != nil {
		return err
	}
	config := l.Agent.Load(scratch.Site, scratch.Site.Project, hooks.Options{})
	all, _ := mutate.Find(scratch.Site, mutate.Loaded{Profile: l.Agent.Profile(), Hooks: config.Hooks})
	var kinds []string
	ids := map[string][]string{}
	for _, m := range all {
		taken := slices.ContainsFunc(l.Faults, func(fault mutate.Mutant) bool { return checkOf(fault) == checkOf(m) })
		if kind := string(m.Kind); !taken && slices.Contains(level.Kinds, m.Kind) {
			kinds, ids[kind] = append(kinds, kind), append(ids[kind], m.ID)
		}
	}
	if kinds == nil {
		return errors.New("no hook is left to put a fault in")
	}
	purpose := fmt.Sprint(level.ID, len(l.Faults))
	id := drawn(l.Drill.Seed, purpose, ids[drawn(l.Drill.Seed, purpose, kinds)[0]])[0]
	fault := all[slices.IndexFunc(all, func(m mutate.Mutant) bool { return m.ID == id })]
	l.Faults = append(l.Faults, fault)
	reference.Write[fault.File] = cmp.Or(reference.Write[fault.File], fault.Before)
	start.Write[fault.File] = laidOut(fault.File, fault.After())
	if fault.Kind == mutate.DropRunBit {
		start.Modes[fault.File] = "644"
	}
	return nil
}

// describeFaults writes the briefing's symptoms, the hints, and what the reference undoes.
func (l *Lab) describeFaults() {
	var reports, planted []string
	for i, check := range l.Checks {
		at := slices.IndexFunc(l.Faults, func(fault mutate.Mutant) bool { return checkOf(fault) == check.ID })
		if at < 0 {
			const sound = "No fault was planted in this hook. If its check fails, `git diff origin/main` shows what you have changed."
			l.Checks[i].Hints = []Hint{{Text: sound, Journal: "method"}}
			continue
		}
		fault, symptoms := l.Faults[at], faults().Symptoms
		s := symptoms[slices.IndexFunc(symptoms, func(s symptom) bool { return slices.Contains(s.Kinds, fault.Kind) })]
		report := faults().Hooks[check.ID] + " " + s.Symptom
		answer := fmt.Sprintf("This was done to `%s`. %s", fault.File, fault.About)
		for _, text := range slices.Concat([]string{report}, s.Clues, []string{answer}) {
			l.Checks[i].Hints = append(l.Checks[i].Hints, Hint{Text: text, Journal: s.Journal})
		}
		reports, planted = append(reports, "- "+report), append(planted, answer)
	}
	l.Briefing = strings.Replace(l.Briefing, "SYMPTOMS", strings.Join(reports, "\n"), 1)
	l.Answers[0].About = "It undoes what was planted. " + strings.Join(planted, " ")
}

// FindLab is Library.Find, and also finds the drill that is under way in a home.
func (h Home) FindLab(ctx context.Context, library *Library, id string) (*Lab, error) {
	if id != DrillID || library.labs[id] != nil {
		return library.Find(id)
	}
	record, err := h.Progress().Load()
	if err != nil {
		return nil, err
	} else if record.Lab(id).Drill.IsZero() {
		return nil, errors.New("no drill is under way; `hooklab drill` starts one")
	}
	return NewDrill(ctx, record.Lab(id).Drill)
}

// StartDrill finds a drill's workspace, or builds it in place of the last drill's, which is moved to the folder kept.
func (h Home) StartDrill(ctx context.Context, library *Library, lab *Lab) (w Workspace, kept string, err error) {
	if own := library.labs[DrillID]; own != nil {
		return w, "", fmt.Errorf("one of your own labs has the id %q, which drills need; give it another", DrillID)
	}
	record, err := h.Progress().Load()
	if err = cmp.Or(err, lab.Ready()); err != nil {
		return w, "", err
	} else if record.Lab(DrillID).Drill == lab.Drill {
		w, err = h.Start(ctx, lab)
		return w, "", err
	}
	unlock, err := h.lock(DrillID)
	if err != nil {
		return w, "", err
	}
	defer unlock()
	if w, kept, err = h.rebuild(ctx, lab.Starter()); err != nil {
		return w, kept, err
	}
	_, err = h.Progress().UpdateLab(DrillID, func(record *progress.Lab) {
		*record = progress.Lab{Drill: lab.Drill}
		begin(record)
	})
	return w, kept, err
}

package labs

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// CheckGitIdle is an error if git is in the middle of something, when HEAD says little about the work.
func (s *Copy) CheckGitIdle() error {
	if op := s.Site.Unfinished(); op != "" {
		return fmt.Errorf("the repository is in the middle of a %s; finish it, or run `git %s --abort`", op, op)
	}
	return nil
}

// Commit is the id of a named commit. In a project with no named commits, any revision of git's will do.
func (s *Copy) Commit(name string) string {
	if id, ok := s.Commits[name]; ok {
		return id
	}
	return name
}

// Rewind puts the set in the state that Setting.From names.
func (s *Copy) Rewind(ctx context.Context, from string) error {
	if from == "" || from == string(InWork) {
		return nil
	}
	if err := s.CheckGitIdle(); err != nil {
		return err
	}
	repo := s.Root.Repo()
	if from == string(AtHead) {
		left, err := repo.Uncommitted(ctx)
		s.Uncommitted = left
		return cmp.Or(repo.Checkout(ctx), err)
	}
	// Only what the starter's later commits touched goes back, so the learner's hooks stay, wherever they are.
	id, start := s.Commit(from), s.Commit(StartCommit)
	touched, err := repo.Git(ctx, "diff", "--name-only", "--no-renames", "-z", id, start)
	if err != nil {
		return fmt.Errorf("the repository has lost the lab's own commits; reset the lab to get them back: %w", err)
	}
	commands := [][]string{{"reset", "--quiet", start}}
	if touched != "" {
		paths := strings.Split(strings.TrimSuffix(touched, "\x00"), "\x00")
		commands = append(commands, append([]string{"restore", "--source", id, "--"}, paths...))
	}
	commands = append(commands,
		[]string{"reset", "--quiet", id}, []string{"push", "--quiet", "--force", s.Site.Origin, id + ":refs/heads/main"})
	for _, args := range commands {
		if _, err := repo.Git(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

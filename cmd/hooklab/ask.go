package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/tui/view"
)

// confirm asks a question, unless --yes has answered it. It never waits on a stdin that is not a terminal.
func (a *app) confirm(ctx context.Context, question string) error {
	if a.yes {
		return nil
	}
	if !isTerminal(os.Stdin) {
		return fmt.Errorf("%s There is no terminal to ask on, so nothing was done; pass --yes to agree", question)
	}
	fmt.Fprint(os.Stderr, view.Safe(question), " [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case line := <-answer:
		if line == "y" || line == "yes" {
			return nil
		}
		return errors.New("nothing was done")
	}
}

// consent shows what would run and asks, unless the user has agreed to just that before.
func (a *app) consent(ctx context.Context, d playground.Disclosure) error {
	if a.yes || d.Given(a.home.Consent()) {
		return nil
	}
	tell("In %s, this would run with your rights:\n  %s", d.Folder, strings.Join(d.Lines, "\n  "))
	if err := a.confirm(ctx, "Run it?"); err != nil {
		return err
	}
	return d.Give(a.home.Consent())
}

// allow is consent for a run in a project.
func (a *app) allow(ctx context.Context, p playground.Project, intents ...playground.Intent) error {
	if a.yes {
		return nil // without reading the whole project for a list that nobody would see
	}
	return a.consent(ctx, p.Disclose(intents...))
}

// runnableLab finds a lab that is about to be built or graded. One from --labs needs consent.
func (a *app) runnableLab(ctx context.Context, id string) (*labs.Lab, error) {
	lab, err := a.home.FindLab(ctx, a.library, id)
	if err != nil {
		return nil, err
	}
	return lab, a.consent(ctx, playground.DiscloseLab(lab))
}

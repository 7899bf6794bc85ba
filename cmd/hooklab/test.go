package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/playground/suite"
	"hooklab/sessions/workspace"
	"hooklab/tui/view"
)

func init() { register(testCommand) }

func testCommand(a *app) *cobra.Command {
	var (
		t       target
		junit   string
		github  bool
		options suite.Options
	)
	cmd := &cobra.Command{
		Use: "test [FILE…]", GroupID: exploring, Args: takes(0, math.MaxInt),
		Short: "Run a project's own hook tests",
		Long: `Run a project's own hook tests, each in a fresh copy. The default file is ` + suite.Names[0] + `:

  tests:
    - shell: git push origin main
      expect: {blocked: true, origin_moved: false}`,
		Example: `  hooklab test
  hooklab test --only push --coverage
  hooklab test --mutate
  hooklab test --agent all
  hooklab test --yes --project-only --junit hooks.xml`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := suite.JUnitFile.Check(junit, paths...); err != nil {
				return err
			}
			options.AllAgents = t.takeAllAgents()
			if isTerminal(os.Stderr) {
				options.Progress = func(text string) { tell("%s…", text) }
			}
			project, err := t.placed(cmd.Context(), a)
			if err != nil {
				return err
			}
			files, err := loadTests(project.Site.Project, paths)
			if err != nil {
				return err
			}
			if err := a.allow(cmd.Context(), project, suite.Intents(options, files...)...); err != nil {
				return err
			}
			report, err := suite.Run(cmd.Context(), project, options, files...)
			if err != nil {
				return err
			}
			verdict := a.verdict(report.Passed, report, func(width int) string { return view.Suite(report, width) })
			if github {
				a.annotate(report)
			}
			if err := writeJUnit(junit, report); err != nil {
				return err
			}
			return verdict
		},
	}
	t.bindRunning(cmd, a)
	offerAllAgents(cmd)
	cmd.Flags().StringArrayVar(&options.Only, "only", nil, "run only the tests whose name or call holds this `text` (repeatable)")
	cmd.Flags().BoolVar(&options.ProjectOnly, "project-only", false, "leave out your own and the managed hooks and rules")
	cmd.Flags().BoolVar(&options.Coverage, "coverage", false, "also list the hooks that never fired and the lines that never ran")
	cmd.Flags().BoolVar(&options.Mutate, "mutate", false, "also break the hooks in small ways, and fail if the tests miss one")
	cmd.Flags().StringVar(&options.Script, "script", "", "run this `file` in place of the configured hooks")
	cmd.Flags().StringVar(&junit, "junit", "", "also write the results to this `file`, as JUnit XML")
	cmd.Flags().BoolVar(&github, "github", os.Getenv("GITHUB_ACTIONS") == "true", "also print GitHub annotations (the default in GitHub Actions)")
	return cmd
}

func loadTests(project string, paths []string) (files []*labs.TestFile, err error) {
	if len(paths) == 0 {
		path, exists := suite.Find(project)
		if !exists {
			return nil, fmt.Errorf("there is no %s; write one (see `hooklab test --help`), or save a first test with `hooklab fire … --save`", path)
		}
		paths = []string{fromHere(path)}
	}
	for _, path := range paths {
		file, err := labs.LoadTests(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// fromHere shortens a path that lies under the current folder.
func fromHere(path string) string {
	here, _ := os.Getwd()
	return workspace.Site{Project: here}.Show(path)
}

// annotate uses stderr, which GitHub reads too, when stdout is for JSON.
func (a *app) annotate(report *suite.Report) {
	out := os.Stdout
	if a.json {
		out = os.Stderr
	}
	for _, line := range report.Annotations(func(file string) string {
		path, _ := filepath.Abs(file)
		if rel, inside := workspace.Within(workspace.Top(path), path); inside && rel != "." {
			return rel
		}
		return file
	}) {
		fmt.Fprintln(out, view.Safe(line))
	}
}

func writeJUnit(path string, report *suite.Report) error {
	if path == "" {
		return nil
	}
	data, err := report.JUnit()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return fmt.Errorf("cannot write the JUnit report: %w", err)
	}
	return suite.JUnitFile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

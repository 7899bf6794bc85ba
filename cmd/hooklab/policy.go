package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"hooklab/playground/doctor"
	"hooklab/playground/findings"
	"hooklab/sessions/hooks"
)

// policy is the doctor's flags for teams: which findings count, and where else they are written.
type policy struct {
	findings.Policy
	ignore               []string
	writeBaseline, sarif string
	accepted             findings.Baseline
}

func (p *policy) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&p.ignore, "ignore", nil, "leave out the findings of this `rule` (repeatable)")
	flags.StringVar((*string)(&p.FailOn), "fail-on", "", "exit 1 from this `severity` up: error, warning (the default) or note")
	flags.StringVar(&p.Baseline, "baseline", "", "leave out the findings in this `file`")
	flags.StringVar(&p.writeBaseline, "write-baseline", "", "accept today's findings, by writing them to this `file`")
	flags.StringVar(&p.sarif, "sarif", "", "also write the findings to this `file`, as SARIF 2.1.0")
}

// load joins the flags with the project's own file. The flags win, and the ignored rules of both hold.
func (p *policy) load(project string) error {
	own, err := findings.LoadPolicy(project)
	err = errors.Join(err, p.Validate(), findings.BaselineFile.Check(p.writeBaseline), findings.SARIFFile.Check(p.sarif))
	for _, rule := range p.ignore {
		ignore := findings.Ignore{Rule: rule}
		own.Ignore, err = append(own.Ignore, ignore), errors.Join(err, ignore.Validate())
	}
	p.Ignore, p.FailOn = own.Ignore, cmp.Or(p.FailOn, own.FailOn)
	if err == nil && p.writeBaseline == "" {
		p.accepted, err = findings.LoadBaseline(cmp.Or(p.Baseline, own.Baseline))
	}
	return err
}

func (p *policy) sift(project string, found []doctor.Finding) *findings.Report {
	return p.Sift(project, found, p.accepted)
}

// write makes the files that were asked for.
func (p *policy) write(report *findings.Report, notExamined []hooks.Unexamined) error {
	if p.writeBaseline != "" {
		if err := report.WriteBaseline(p.writeBaseline); err != nil {
			return err
		}
	}
	if p.sarif == "" {
		return nil
	}
	return report.WriteSARIF(p.sarif, version(), notExamined)
}

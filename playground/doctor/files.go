package doctor

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
)

// scripts are the hook's sources that are files.
func (p *parsedHook) scripts() []*source { return p.sources[min(1, len(p.sources)):] }

func modeOf(path string) fs.FileMode {
	if info, err := os.Stat(path); err == nil {
		return info.Mode().Perm()
	}
	return 0
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func notExecutable(p *parsedHook) {
	for _, s := range p.scripts() {
		if mode := modeOf(s.path); s.direct() && mode&0o100 == 0 && !p.madeExecutable(s) {
			p.report(s, 0, Error, "It is run by its path but has mode %o. The shell exits 126, so %s.", mode, p.failing(126, "Permission denied")).
				fix("Make it executable with chmod +x, and commit the mode.", p.whole(s.path, Edit{Set: mode & 0o444 >> 2}))
		}
	}
}

func worldWritable(p *parsedHook) {
	for _, s := range p.scripts() {
		if mode := modeOf(s.path); mode&0o002 != 0 {
			p.report(s, 0, Warning, "It has mode %o, so anyone on this machine can change what the agent runs as you.", mode).
				fix("Take that away with chmod go-w.", p.whole(s.path, Edit{Clear: 0o022}))
		}
	}
}

func lineEndings(p *parsedHook) {
	for _, s := range p.scripts() {
		var f *Finding
		switch at, first := strings.Index(s.Text, "\r\n"), s.Line(0); {
		case s.direct() && strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r"):
			f = p.report(s, 0, Error, "Its #! line ends in CRLF, so it names no real program and %s.", p.failing(127, "not found"))
		case s.Language == script.Shell && at >= 0:
			f = p.report(s, at, Error, "It has CRLF line ends. The shell takes each CR as part of a word, so its commands fail or do not parse.")
		default:
			continue
		}
		f.fix("Save it with LF line ends, and keep them with eol=lf in .gitattributes.", p.whole(s.path, Edit{UnixLines: true}))
	}
}

func badShebang(p *parsedHook) {
	for _, s := range p.scripts() {
		named := script.Shebang(s.Text)
		switch _, err := os.Stat(named); {
		case isUTF16(s.Text):
			p.report(s, 0, Error, "It is saved as UTF-16, which its interpreter cannot read.").fix("Save it as UTF-8.")
		case !s.direct():
		case strings.HasPrefix(s.Text, bom+"#!"):
			p.report(s, 0, Error, "A byte order mark hides its #! line, so sh runs it and trips on that line.").
				fix("Save it as plain UTF-8.", p.patch(s, script.Span{End: len(bom)}, ""))
		case named == "" && (s.Language == script.Python || s.Language == script.JavaScript):
			line := map[script.Language]string{script.Python: "#!/usr/bin/env python3", script.JavaScript: "#!/usr/bin/env node"}[s.Language]
			p.report(s, 0, Error, "It has no #! line, so sh tries to run its %s. That is a syntax error, so %s.", s.Language, p.failing(2, "syntax error")).
				fix("Make "+line+" its first line.", p.patch(s, script.Span{}, line+"\n"))
		case filepath.IsAbs(named) && err != nil:
			p.report(s, 0, Error, "Its #! line names %s, which this machine lacks, so %s.", named, p.failing(127, "not found")).
				fix("Write #!/usr/bin/env " + filepath.Base(named) + ".")
		}
	}
}

func shellSyntax(p *parsedHook) {
	for _, s := range p.sources {
		if s.Broken != nil {
			p.report(s, s.Broken.Start, Error, "The shell cannot parse this: %s. It exits 2 on reaching it, so %s.", s.Broken.Name, p.failing(2, "syntax error")).
				fix("Correct the syntax; sh -n checks it without running it.")
		}
	}
}

func bashUnderSh(p *parsedHook) {
	for _, s := range p.sources {
		if name := filepath.Base(s.interpreter); s.Bashism == nil || name != "sh" && name != "dash" || s.launch.Sourced && strings.Contains(s.Text, "BASH_VERSION") {
			continue
		}
		first, severity := s.Bashism, Warning
		if s.inline() && p.profile.Basis != hooks.Observed {
			severity = Note // which shell this agent uses is not known
		}
		f := p.report(s, first.Start, severity, "It uses %s, which needs bash, but sh runs it. Where sh is dash, as on Debian and Ubuntu, that fails or does something else.", first.Name)
		const shebang = "#!/usr/bin/env bash"
		switch line := strings.TrimSuffix(s.Line(0), "\r"); {
		case s.inline() || s.launch.Sourced:
			f.fix("Keep to POSIX syntax, or move it to a script that starts with " + shebang + ".")
		case !s.direct():
			f.fix("Run it with bash, not sh.", p.replace(s.parent, s.launch.Interpreter.Span, "bash"))
		case !strings.Contains(line, "#!"):
			f.fix("Make "+shebang+" its first line.", p.patch(s, script.Span{}, shebang+"\n"))
		case strings.HasSuffix(line, "sh") && strings.HasPrefix(line, "#!"):
			f.fix("Make "+shebang+" its first line.", p.patch(s, script.Span{End: len(line)}, shebang))
		default:
			f.fix("Name bash in its #! line.")
		}
	}
}

// notOnMac is GNU flags and programs, and the syntax of bash 4, outside comments.
var notOnMac = regexp.MustCompile(`(?m)^[^#\n]*?(\b(sed -\w*i ["']?[s/\d]|grep -\w*P|date (-d|--date)|stat (-c|--format)|base64 -w|find .* -printf|` +
	`timeout \d|tac |(declare|local) -[An]|mapfile|readarray)|\$\{\w+(,,?|\^\^?)\}|&>>|;;&)`)

func notPortable(p *parsedHook) {
	for _, s := range p.sources {
		if at := notOnMac.FindStringSubmatchIndex(s.Text); at != nil && s.Language == script.Shell {
			p.report(s, at[2], Note, "It uses %s, which needs GNU tools or bash 4, so it fails on a stock Mac.", strings.TrimSpace(s.Text[at[2]:at[3]])).
				fix("If anyone on the team has a Mac, keep to POSIX flags and bash 3.2.")
		}
	}
}

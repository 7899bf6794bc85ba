package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// IsolationVariable chooses how a user's project is isolated: overlay, copy, or unset for the first that works.
const IsolationVariable = "HOOKLAB_ISOLATION"

// View is a user's project as one run at a time may change it: under an overlay where the
// machine allows that, and otherwise a copy. It is for one goroutine at a time.
type View struct {
	of      *Original
	overlay *overlay // nil unless it is in use
	mirror  *mirror
}

// View makes nothing until the first Take.
func (o *Original) View() *View { return &View{of: o, mirror: &mirror{of: o}} }

// Take makes the view equal to the project as it is now. The name, if not empty, puts the
// project at another path, in a folder of that name. Unless it fails, call Release afterwards.
func (v *View) Take(ctx context.Context, name string) error {
	if name != "" && (!filepath.IsLocal(name) || name == "." || strings.Contains(name, "/")) {
		return fmt.Errorf("%q should be the plain name of a folder", name)
	}
	if err := v.mount(ctx, name); err != nil || v.overlay != nil {
		return err
	}
	return v.mirror.take(ctx, name)
}

// mount leaves the view without an overlay if the project has to be copied.
func (v *View) mount(ctx context.Context, name string) error {
	o := v.of
	o.mu.Lock()
	defer o.mu.Unlock()
	wanted := os.Getenv(IsolationVariable)
	switch wanted {
	case "", "overlay":
	case "copy":
		o.whyCopy = IsolationVariable + " is set to copy"
	default:
		return fmt.Errorf("%s is %q; set it to overlay or copy, or unset it", IsolationVariable, wanted)
	}
	if err := o.findTop(ctx); err != nil {
		return err
	}
	if o.whyCopy == "" {
		if err := o.scan(ctx); err != nil {
			return err
		}
		if v.overlay.isUnused(o.layout, name) {
			return nil
		}
	}
	v.overlay.close()
	v.overlay = nil
	if o.whyCopy != "" {
		return nil
	}
	mounted, refusal, err := o.mountOverlay(name)
	if refusal != nil && wanted == "overlay" {
		return fmt.Errorf("%w; unset %s, and hooklab will use a copy", refusal, IsolationVariable)
	} else if refusal != nil {
		o.whyCopy = refusal.Error()
	}
	v.overlay, o.mounts = mounted, mounted != nil
	return err
}

// Site is the project in the view, with the user's own home and environment.
func (v *View) Site() Site {
	if v.overlay != nil {
		return v.overlay.site()
	}
	return v.mirror.site()
}

// Root has the whole work tree as its project.
func (v *View) Root() Root {
	if v.overlay != nil {
		return v.overlay.root
	}
	return v.mirror.root
}

// Release gives others their turn with a copy that is kept on disk.
func (v *View) Release() { v.mirror.release() }

// Close ends what runs in the view, and removes it unless it is a copy that is kept on disk.
func (v *View) Close() {
	v.overlay.close()
	v.mirror.close()
}

// WhyCopy says why the project is copied, or is "" if it gets an overlay. If need be, it tries one.
func (o *Original) WhyCopy(ctx context.Context) (string, error) {
	o.mu.Lock()
	known := o.mounts || o.whyCopy != ""
	o.mu.Unlock()
	if !known {
		trial := o.View()
		defer trial.Close()
		if err := trial.mount(ctx, ""); err != nil {
			return "", err
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.whyCopy, nil
}

// overlayFailures are what programs print when an overlay refuses something that the real folder would allow.
var overlayFailures = map[string]string{
	"cross-device link":               "an overlay cannot rename a folder that was already there",
	"too large for defined data type": "an overlay cannot change a file of another user or group",
}

// GiveUpOverlay reports whether a run's output shows a failure that only the overlay caused. Views are copies from then on.
func (o *Original) GiveUpOverlay(output string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for words, why := range overlayFailures {
		if o.whyCopy == "" && os.Getenv(IsolationVariable) == "" && strings.Contains(output, words) {
			o.whyCopy, o.gaveUp = why, true
			return true
		}
	}
	return false
}

package confine

import (
	"strings"
	"testing"
)

func TestTheFirstLandlockIsNotAskedForWhatItLacks(t *testing.T) {
	for abi, want := range map[int]bool{1: false, 2: true, 7: true} {
		if rule := writable(abi, "/tmp").String(); strings.Contains(rule, "refer") != want {
			t.Errorf("version %d gets %s", abi, rule)
		}
	}
}

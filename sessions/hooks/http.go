package hooks

import (
	"net/netip"
	"net/url"
	"strings"
)

// HTTPType is the type of a hook that is a request. Its Command is the URL.
const HTTPType = "http"

// NotContacted explains an http hook for another machine.
const NotContacted = "It would fire, but hooklab contacts only loopback addresses, such as 127.0.0.1 and localhost. " +
	"The script can supply its answer, under answers."

// OnLoopback reports whether the hook is a request to this machine, the only kind that is ever sent.
func (h Hook) OnLoopback() bool {
	address, err := url.Parse(h.Command)
	web := err == nil && (address.Scheme == "http" || address.Scheme == "https")
	return h.Type == HTTPType && web && Loopback(address.Hostname()) != nil
}

// Loopback lists the addresses that a host stands for, or none if it is not plainly this machine.
// No name is looked up: that would tell a name server of it, and the answer could change before it is used.
func Loopback(host string) []string {
	if strings.EqualFold(host, "localhost") {
		return []string{"127.0.0.1", "::1"}
	}
	if ip, err := netip.ParseAddr(host); err == nil && ip.IsLoopback() && ip.Zone() == "" {
		return []string{ip.String()}
	}
	return nil
}

package handlers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"time"

	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// request runs an http hook, unless the script answers for it. Only a loopback address is ever contacted.
type request struct{ host *hooks.Host }

func (r request) Prepare(run *hooks.Run, launch hooks.Launch) Invocation {
	switch _, answered := r.host.Options.AnswerFor(run.Event, run.Command); {
	case answered, r.host.StandIn != nil:
		return scripted(r).Prepare(run, launch)
	case !run.OnLoopback():
		run.Explain(hooks.NotRun, hooks.Assumed, hooks.NotContacted)
		return nil
	}
	if run.Capped = r.host.Caps(launch.Spec); run.Capped {
		launch.Timeout = r.host.Cap
	}
	url := run.Command
	return func(ctx context.Context) proc.Result {
		if launch.Timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, launch.Timeout)
			defer cancel()
		}
		began := time.Now()
		result, err := post(ctx, url, launch)
		if err != nil {
			result = proc.Result{Exit: 1, Stderr: err.Error(), TimedOut: errors.Is(err, context.DeadlineExceeded)}
		}
		result.Duration, result.Finished = time.Since(began), time.Now()
		return result
	}
}

// loopback follows no redirect and knows no proxy, since it is a transport and not a client.
var loopback = &http.Transport{DialContext: dialLoopback, DisableKeepAlives: true}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	var failure error
	for _, ip := range hooks.Loopback(host) {
		conn, err := new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(ip, port))
		if err == nil {
			return conn, nil
		} else if errors.Is(err, syscall.ECONNREFUSED) {
			err = fmt.Errorf("connect ECONNREFUSED %s:%s", ip, port) // Node's words, which the model may be told
		}
		failure = cmp.Or(failure, err)
	}
	return nil, cmp.Or(failure, fmt.Errorf("%s is not a loopback address", host))
}

func post(ctx context.Context, url string, launch hooks.Launch) (result proc.Result, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(launch.Stdin))
	if err != nil {
		return result, err
	}
	req.Header.Set("Content-Type", "application/json")
	for name, value := range launch.Headers {
		req.Header.Set(name, value)
	}
	response, err := loopback.RoundTrip(req)
	if err != nil {
		return result, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, proc.MaxOutput))
	result = proc.Result{Status: response.StatusCode, Stdout: string(body), Truncated: len(body) == proc.MaxOutput}
	if response.StatusCode/100 != 2 {
		result.Exit, result.Stderr = 1, fmt.Sprintf("HTTP %d from %s", response.StatusCode, url)
	}
	return result, err
}

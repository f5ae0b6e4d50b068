// Package chromium plays in one tab of a headless Chromium, for the browser tests
// and the README's pictures. It adds to chromedp what Parlor's page needs.
package chromium

import (
	"context"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Program is the browser's name on PATH.
const Program = "chromium"

// patience bounds every step. It is long because only a failure waits it out.
const patience = time.Minute

// A Tab is a browser with one page. It is not safe for concurrent use.
type Tab struct {
	ctx        context.Context
	stop       context.CancelFunc
	fail       func(error)
	listening  sync.WaitGroup
	complaints []string
	touch      bool
	lastPress  Box
	lastCover  string // what lay over the page at the last click
}

// Open starts a browser that can reach nothing but 127.0.0.1. From then on any
// error goes to fail, which must not return.
func Open(fail func(error), options ...chromedp.ExecAllocatorOption) (*Tab, error) {
	path, err := exec.LookPath(Program)
	if err != nil {
		return nil, err
	}
	// chromedp adds --no-sandbox for root alone, for whom Chromium would not start otherwise.
	ctx, stop := chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(append([]chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("hide-scrollbars", false), chromedp.Flag("disable-lcd-text", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}, options...)...))
	_, err = chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	if err != nil {
		stop()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	t := &Tab{ctx: ctx, stop: stop, fail: fail}
	console := chromedp.Console(ctx)
	t.listening.Go(func() {
		for message, err := range console {
			if err != nil && ctx.Err() == nil {
				t.complaints = append(t.complaints, "the console cannot be read: "+err.Error())
			}
			if message.IsException() || message.Type == chromedp.ConsoleError {
				t.complaints = append(t.complaints, message.Text+" at "+message.URL)
			}
		}
	})
	return t, nil
}

// Close ends the browser. It returns the page's uncaught errors, failed loads and
// breaches of its content security policy.
func (t *Tab) Close() (complaints []string) {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	_ = chromedp.Cancel(ctx) // if asking fails, stop kills it
	t.stop()
	t.listening.Wait()
	return t.complaints
}

// Call runs a DevTools command in a tab.
func Call[P, R any](t *Tab, command cdp.Command[P, R], params P) R {
	return run(t, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

func run[T any](t *Tab, action chromedp.Action[T]) T {
	result, err := try(t, action)
	if err != nil {
		t.fail(err)
	}
	return result
}

func try[T any](t *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

package sandbox

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// Main returns at once, unless this process was made by [Start]. Then it runs the
// guest, and exits.
func Main() {
	if len(os.Args) != 2 || os.Args[1] != childFlag {
		return
	}
	// What is sent to the whole group is for the server, which ends its children itself.
	signal.Ignore(os.Interrupt, syscall.SIGHUP, syscall.SIGTERM)
	fmt.Fprintln(os.Stderr, serve(context.Background(), input{}, os.Stdout))
	os.Exit(1)
}

// A runner is a guest of either kind, as its own process sees it.
type runner interface {
	compile(context.Context, Program) *Fault
	start(context.Context) *Fault
	// call adds what the guest prints to printed. Its reply is good until the next.
	call(ctx context.Context, request []byte, printed *head) ([]byte, *Fault)
}

func newRunner(program Program) (runner, error) {
	if program.Wasm == nil {
		return &interpreter{}, nil
	}
	memory, err := newMemory(program.Memory)
	return &machine{memory: memory}, err
}

// serve returns only if the server has gone.
func serve(ctx context.Context, in io.Reader, out io.Writer) error {
	if _, err := io.WriteString(out, greeting); err != nil {
		return err
	}
	from, send := gob.NewDecoder(in), gob.NewEncoder(out)
	var program Program
	if err := from.Decode(&program); err != nil {
		return err
	}
	m, err := newRunner(program)
	if err != nil {
		return err
	}
	if err := confine(headroom); err != nil {
		return err
	}
	if err := send.Encode(result{Fault: m.compile(ctx, program)}); err != nil {
		return err
	}
	if err := from.Decode(new(bool)); err != nil {
		return err
	}
	// The server kills a late guest. This is for when the server has itself been killed.
	patience := 4*program.Time + time.Second
	orphaned := time.AfterFunc(patience, func() { os.Exit(1) })
	r := result{Fault: m.start(ctx)}
	debug.FreeOSMemory() // what compiling took
	for {
		orphaned.Stop()
		if err := send.Encode(r); err != nil {
			return err
		}
		var batch Batch
		if err := from.Decode(&batch); err != nil {
			return err
		}
		orphaned.Reset(patience)
		r = answer(ctx, m, batch)
	}
}

func answer(ctx context.Context, m runner, batch Batch) (r result) {
	var printed head
	began := time.Now()
	for i, request := range batch.Requests {
		var reply []byte
		reply, r.Fault = m.call(ctx, request, &printed)
		if r.Fault != nil {
			break
		}
		r.Replies = append(r.Replies, slices.Clone(reply))
		if i < batch.Changes && string(reply) != Done || time.Since(began) > aWhile {
			break
		}
	}
	r.Printed = string(printed)
	return r
}

package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/script"
)

const (
	// weighEvery is how often a running script's memory is looked at.
	weighEvery = 4 * time.Millisecond
	// mostStack bounds recursion inside the interpreter's own functions, which it does not count.
	mostStack = 64 << 20
)

// An interpreter is the [runner] of a script. Its memory is Go's heap, which has no
// limit of its own, and so is watched.
type interpreter struct {
	program Program
	script  *script.Script
	// most is how large the heap may be, with what it held before the script came.
	most uint64
}

func (in *interpreter) compile(_ context.Context, program Program) *Fault {
	in.program, in.most = program, heapSize()+uint64(program.Memory)
	debug.SetMaxStack(mostStack)
	debug.SetGCPercent(400) // a script makes much garbage, and keeps little
	debug.SetMemoryLimit(int64(2 * in.most))
	var err error
	in.script, err = script.Load(program.Source, program.Script)
	return asFault(err)
}

func (in *interpreter) start(context.Context) *Fault {
	defer in.script.Printed() // the same lines come again with the first request
	return in.watch(in.script.Start)
}

func (in *interpreter) call(_ context.Context, request []byte, printed *head) (reply []byte, fault *Fault) {
	fault = in.watch(func() (err error) {
		reply, err = in.script.Serve(request)
		return err
	})
	logged := in.script.Printed()
	if fault == nil && len(reply)+len(logged) > MostOutput {
		fault = tooMuchOutput()
	}
	_, _ = printed.Write([]byte(logged)) // it cannot fail
	return reply, fault
}

// watch stops a script that hoards, and one that an author has sent round a loop, so
// that the fault can name its line. Otherwise time is kept by the server.
func (in *interpreter) watch(run func() error) *Fault {
	var mu sync.Mutex
	var stopped *Fault
	var timer *time.Timer
	began, done := time.Now(), false
	mu.Lock()
	timer = time.AfterFunc(weighEvery, func() {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case done:
			return
		case stopped != nil && in.overweight(2): // it is inside a function that cannot be interrupted
			fmt.Fprintln(os.Stderr, outOfMemory)
			os.Exit(1)
		case stopped != nil:
		case in.overweight(1):
			stopped = memoryFault(uint64(in.program.Memory))
		case in.program.Script.Strict && time.Since(began) > in.program.Time*9/10:
			stopped = &Fault{What: "took too long", Detail: "the limit is " + in.program.Time.String(), Late: true}
		}
		if stopped != nil {
			in.script.Stop(stopped.What)
		}
		timer.Reset(weighEvery)
	})
	mu.Unlock()
	err := run()
	mu.Lock()
	defer mu.Unlock()
	done = true
	timer.Stop()
	if overrun, ok := errors.AsType[*script.Overrun](err); ok && stopped != nil {
		stopped.Detail = overrun.Where + "; " + stopped.Detail
	}
	return cmp.Or(stopped, asFault(err))
}

// overweight reports whether the heap holds so many times its limit, not counting garbage.
func (in *interpreter) overweight(times uint64) bool {
	if heapSize() <= times*in.most {
		return false
	}
	runtime.GC()
	return measure("/gc/heap/live:bytes") > times*in.most
}

func heapSize() uint64 { return measure("/memory/classes/heap/objects:bytes") }

func measure(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func asFault(err error) *Fault {
	if overrun, ok := errors.AsType[*script.Overrun](err); ok {
		return &Fault{What: overrun.What, Detail: overrun.Where}
	}
	if err != nil {
		return &Fault{What: "has a mistake", Detail: fmt.Sprintf("%.2000s", err)}
	}
	return nil
}

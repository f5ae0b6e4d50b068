// Package sandbox runs one instance of a guest in a child process of this program.
// A process can be killed whatever it is doing, compiling included, so the
// guest's code needs no checks that would slow it down. (wazero's own, WithCloseOnContextDone,
// make a view four times as slow, and miss recursion that has no loop.)
package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/script"
)

// The limits that are not settings.
const (
	// MostOutput bounds what a guest writes and prints over one request.
	MostOutput = 1 << 20
	// CompileTime bounds the compiling of one file.
	CompileTime = 2 * time.Minute
	// headroom is for a process's memory beyond the guest's own: the compiler, the
	// call stack and tables.
	headroom = 1 << 30
)

const (
	// childFlag looks like a flag so that a program that does not call [Main], such
	// as a test, refuses it and does not run again.
	childFlag = "-parlor-sandbox"
	// greeting ends whatever a host prints before it calls [Main].
	greeting = "parlor sandbox\n"
	// outOfMemory is among the last words of a process that has too little, whether they are Go's or ours.
	outOfMemory = "out of memory"
)

// starved matches the last words of a process that was refused memory: for its heap, for a thread's
// stack, or for the queue of Go's collector, which does not check and so crashes.
var starved = regexp.MustCompile(outOfMemory +
	`|cannot allocate memory|failed to allocate|pthread_create failed|runtime\.\(\*spanQueue\)`)

// A Program is a guest and the limits on each instance of it.
type Program struct {
	Wasm []byte
	// Source, in place of Wasm, is a JavaScript game, which is run as Script says.
	Source string
	Script script.Config
	Cache  string        // a folder for this guest's compiled code alone, or ""
	Memory int           // in bytes, up to MostMemory
	Time   time.Duration // for starting, and for each request
}

// A Fault is a guest's own failure.
type Fault struct {
	// What follows the game's name in a sentence: "ran out of memory".
	What string
	// Detail is for the operator and the author, and may hold the guest's own words.
	Detail string
	// Late says that it ran out of time, which on another day it might not.
	Late bool
}

func (f *Fault) Error() string {
	return strings.TrimSuffix("it "+f.What+": "+strings.TrimSpace(f.Detail), ": ")
}

// A Batch is requests that cross to a guest together, since each crossing costs more than most
// of them do. The guest is asked each in turn. It is asked no more after a change whose reply is
// not plainly [Done], or once the batch has taken a while, so that each has a whole time limit.
type Batch struct {
	Requests [][]byte
	// Changes is how many of the first are those that the rest depend on.
	Changes int
}

// Done is the reply to a change that has been made.
const Done = "{}"

// aWhile is the latest that a request of a batch is begun.
const aWhile = 20 * time.Millisecond

// A result is the child's answer to each step: compiling, starting, and a batch.
type result struct {
	Replies [][]byte
	Printed string
	Fault   *Fault
}

// A Process is a running instance. One goroutine at a time may call it.
type Process struct {
	limit  time.Duration
	memory int
	kill   context.CancelFunc
	ended  chan struct{}
	exit   string // how it ended, once ended is closed
	stderr head
	send   *gob.Encoder
	from   *gob.Decoder
}

// Start compiles a guest, unless it is cached, and runs its start-up code. The
// process lives until it fails, is closed, or ctx is done.
func Start(ctx context.Context, program Program) (*Process, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	p := &Process{limit: program.Time, memory: program.Memory, kill: kill, ended: make(chan struct{})}
	if err := p.launch(exec.CommandContext(ctx, self, childFlag)); err != nil {
		kill()
		return nil, fmt.Errorf("starting a sandbox: %w", err)
	}
	if _, err := p.exchange(program, CompileTime, "took too long to compile"); err != nil {
		return nil, err
	}
	if _, err := p.exchange(true, program.Time, "took too long to start"); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Process) launch(child *exec.Cmd) error {
	child.Args[0] = os.Args[0]
	child.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PARLOR_") })
	child.Stderr = &p.stderr
	dieWithParent(child)
	stdin, err := child.StdinPipe()
	if err != nil {
		return err
	}
	// Wait would close a StdoutPipe over the child's last words.
	stdout, childsEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	child.Stdout = childsEnd
	err = child.Start()
	_ = childsEnd.Close()
	if err != nil {
		_ = stdout.Close()
		return err
	}
	stop := p.kill
	p.kill = func() {
		stop()
		_ = stdout.Close()
	}
	go func() {
		_ = child.Wait() // the next exchange tells how it went
		p.exit = child.ProcessState.String()
		close(p.ended)
	}()
	defer time.AfterFunc(CompileTime, p.kill).Stop()
	replies := bufio.NewReaderSize(stdout, 32<<10)
	for line := ""; !strings.HasSuffix(line, greeting); {
		line, err = replies.ReadString('\n')
		if err != nil {
			p.Close()
			return fmt.Errorf("this program must call dropin.Sandbox first, as cmd.Main does; it said %.200q", p.stderr)
		}
	}
	p.send, p.from = gob.NewEncoder(stdin), gob.NewDecoder(replies)
	return nil
}

// Call makes some of a batch's requests, each under so many time limits, and returns their
// replies and the start of what the guest printed. After an error, which is a [*Fault] and
// may follow some replies, the process has ended.
func (p *Process) Call(batch Batch, limits int) (replies [][]byte, printed string, err error) {
	r, err := p.exchange(batch, time.Duration(limits)*p.limit, "took too long")
	return r.Replies, r.Printed, err
}

func (p *Process) exchange(message any, limit time.Duration, late string) (r result, err error) {
	timer := time.AfterFunc(limit+aWhile, p.kill)
	err = p.send.Encode(message)
	if err == nil {
		err = p.from.Decode(&r)
	}
	inTime := timer.Stop()
	if inTime && err == nil && r.Fault == nil {
		return r, nil
	}
	p.Close()
	switch {
	case !inTime:
		return r, &Fault{What: late, Detail: "it was stopped after " + limit.String(), Late: true}
	case err != nil && starved.Match(p.stderr):
		return r, memoryFault(uint64(p.memory))
	case err != nil && bytes.Contains(p.stderr, []byte("fatal error: stack overflow")):
		return r, &Fault{What: "recursed too deeply"}
	case err != nil:
		lastWords, _, _ := strings.Cut(string(p.stderr), "\n\n")
		return r, &Fault{What: "crashed", Detail: fmt.Sprintf("its process ended (%s). %s", p.exit, lastWords)}
	}
	return r, r.Fault
}

// Ended reports whether the process is gone.
func (p *Process) Ended() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Close kills the process, and returns once it is gone.
func (p *Process) Close() {
	p.kill()
	<-p.ended
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const most = 2 << 10
	*h = append(*h, p[:min(len(p), most-len(*h))]...)
	return len(p), nil
}

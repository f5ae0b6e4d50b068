package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == childFlag {
		_, _ = os.Stdout.WriteString("a host may print\nbefore it calls Main")
	}
	Main()
	os.Exit(m.Run())
}

// A module is a guest that is small enough to assemble here. Its functions are
// read, write, parlor_call and _initialize, in that order.
type module struct {
	host, entry string
	pages       uint64
	tables      int
	call, start string // instructions
}

func (m module) wasm() []byte {
	sized := func(s string) string { return string(binary.AppendUvarint(nil, uint64(len(s)))) + s }
	if m.host == "" {
		m.host = hostModule
	}
	if m.entry == "" {
		m.entry = entryPoint
	}
	return []byte("\x00asm\x01\x00\x00\x00" +
		"\x01" + sized("\x03\x60\x01\x7f\x00\x60\x02\x7f\x7f\x00\x60\x00\x00") +
		"\x02" + sized("\x02"+sized(m.host)+sized("read")+"\x00\x00"+sized(m.host)+sized("write")+"\x00\x01") +
		"\x03" + sized("\x02\x00\x02") +
		"\x04" + sized(string(rune(m.tables))+strings.Repeat("\x70\x00\x80\x80\x80\x40", m.tables)) + // each of 2^27 entries
		"\x05" + sized("\x01\x00"+string(binary.AppendUvarint(nil, max(m.pages, 1)))) +
		"\x07" + sized("\x03"+sized("memory")+"\x02\x00"+sized(m.entry)+"\x00\x02"+sized("_initialize")+"\x00\x03") +
		"\x0a" + sized("\x02"+sized("\x00"+m.call+"\x0b")+sized("\x00"+m.start+"\x0b")))
}

const (
	echo    = "\x41\x00\x10\x00\x41\x00\x20\x00\x10\x01"
	loop    = "\x03\x40\x0c\x00\x0b"
	recurse = "\x20\x00\x10\x02"
	// branch calls itself twice with one less, so it is never deep and has no loop.
	branch = "\x20\x00\x04\x40\x20\x00\x41\x01\x6b\x10\x02\x20\x00\x41\x01\x6b\x10\x02\x0b"
	hoard  = "\x03\x40\x41\x10\x40\x00\x41\x7f\x47\x0d\x00\x0b\x00"
	flood  = "\x03\x40\x41\x00\x41\x80\x20\x10\x01\x0c\x00\x0b"
)

func program(m module) Program { return Program{Wasm: m.wasm(), Memory: 8 << 20, Time: time.Minute} }

func wantFault(t *testing.T, err error, what string) {
	t.Helper()
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.What != what {
		t.Fatalf("got %v, want a fault that it %s", err, what)
	}
}

func started(t *testing.T, program Program) *Process {
	t.Helper()
	p, err := Start(t.Context(), program)
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

func wantEcho(t *testing.T, program Program) {
	t.Helper()
	p := started(t, program)
	defer p.Close()
	for _, request := range []string{"one", strings.Repeat("two", 20000)} {
		if reply, err := ask(p, []byte(request)); err != nil || string(reply) != request {
			t.Fatalf("got %.40q, %v", reply, err)
		}
	}
}

func TestEachRequestHasTheWholeOutputLimit(t *testing.T) {
	p := started(t, program(module{call: echo, pages: 16}))
	for range 3 {
		if reply, err := ask(p, make([]byte, MostOutput)); err != nil || len(reply) != MostOutput {
			t.Fatalf("got %d bytes, and %v", len(reply), err)
		}
	}
}

func TestAGuestThatFailsLosesItsProcess(t *testing.T) {
	for name, c := range map[string]struct{ code, what string }{
		"loop":    {loop, "took too long"},
		"branch":  {branch, "took too long"},
		"recurse": {recurse, "crashed"},
		"trap":    {"\x00", "crashed"},
		"stray":   {"\x41\x7f\x10\x00", "crashed"},
		"hoard":   {hoard, "ran out of memory at its limit of 8 MiB"},
		"flood":   {flood, "wrote too much"},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := Start(t.Context(), program(module{call: c.code}))
			must(t, err)
			if c.what == "took too long" {
				p.limit = 50 * time.Millisecond
			}
			_, err = ask(p, make([]byte, 64))
			wantFault(t, err, c.what)
			if !p.Ended() {
				t.Error("its process is still there")
			}
		})
	}
}

func TestAGuestThatCannotStart(t *testing.T) {
	whole := module{call: echo}.wasm()
	endless := program(module{start: loop})
	endless.Time = 50 * time.Millisecond
	for what, p := range map[string]Program{
		"is not whole, valid WebAssembly":         {Wasm: whole[:len(whole)-3], Memory: pageSize},
		"needs what this Parlor lacks":            program(module{host: "parlor_v2"}),
		"is no Parlor game":                       program(module{entry: "main"}),
		"ran out of memory at its limit of 8 MiB": program(module{pages: 129}),
		"crashed":                program(module{start: "\x00"}),
		"took too long to start": endless,
	} {
		t.Run(what, func(t *testing.T) {
			_, err := Start(t.Context(), p)
			wantFault(t, err, what)
		})
	}
}

func TestTablesCannotHoardMemory(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux limits the whole process")
	}
	_, err := Start(t.Context(), program(module{tables: 2}))
	wantFault(t, err, "ran out of memory at its limit of 8 MiB")
}

func ask(p *Process, request []byte) ([]byte, error) {
	replies, _, err := p.Call(Batch{Requests: [][]byte{request}}, 1)
	return bytes.Join(replies, nil), err
}

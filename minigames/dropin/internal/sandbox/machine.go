package sandbox

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"
)

// The names of docs/guest-abi.md.
const (
	hostModule = "parlor_v1"
	entryPoint = "parlor_call"
)

// A machine is the [runner] of a WebAssembly guest.
type machine struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	entry    api.Function
	memory   *memory
	clock    clock

	request, reply []byte
	printed        head
	output         int
}

func (m *machine) compile(ctx context.Context, program Program) *Fault {
	ctx = experimental.WithCompilationWorkers(ctx, min(runtime.GOMAXPROCS(0), 4))
	err := withCache(program.Cache, program.Wasm, func(folder string) error {
		return m.compileWith(ctx, program.Wasm, folder)
	})
	if err != nil {
		return &Fault{What: "is not whole, valid WebAssembly", Detail: err.Error()}
	}
	return m.vet()
}

func (m *machine) compileWith(ctx context.Context, wasm []byte, cacheFolder string) (err error) {
	config := wazero.NewRuntimeConfig().WithDebugInfoEnabled(false)
	if cacheFolder != "" {
		cache, err := wazero.NewCompilationCacheWithDir(cacheFolder)
		if err != nil {
			return err
		}
		config = config.WithCompilationCache(cache)
	}
	m.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	m.compiled, err = m.runtime.CompileModule(ctx, wasm)
	return err
}

func (m *machine) vet() *Fault {
	for _, function := range m.compiled.ImportedFunctions() {
		if module, name, _ := function.Import(); module != hostModule && module != wasi_snapshot_preview1.ModuleName {
			detail := fmt.Sprintf("it imports %.40q from %.40q, and this server offers only %s and WASI", name, module, hostModule)
			return &Fault{What: "needs what this Parlor lacks", Detail: detail}
		}
	}
	entry := m.compiled.ExportedFunctions()[entryPoint]
	memory := m.compiled.ExportedMemories()["memory"]
	callable := entry != nil && slices.Equal(entry.ParamTypes(), []api.ValueType{api.ValueTypeI32}) && len(entry.ResultTypes()) == 0
	switch {
	case !callable || memory == nil:
		detail := "it must export memory and " + entryPoint + "(i32); make it with parlor game build"
		return &Fault{What: "is no Parlor game", Detail: detail}
	case uint64(memory.Min())*pageSize > m.memory.limit():
		return m.memory.fault()
	}
	return nil
}

// start gives the guest wazero's default WASI: no files, sockets, arguments or
// environment, a fake date, and fixed random bytes.
func (m *machine) start(ctx context.Context) *Fault {
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, m.runtime); err != nil {
		return m.explain(err)
	}
	i32 := api.ValueTypeI32
	_, err := m.runtime.NewHostModuleBuilder(hostModule).
		NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(m.read), []api.ValueType{i32}, nil).Export("read").
		NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(m.write), []api.ValueType{i32, i32}, nil).Export("write").
		Instantiate(ctx)
	if err != nil {
		return m.explain(err)
	}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").WithStdout(m).WithStderr(m).
		WithNanotime(m.clock.read, 1).WithNanosleep(m.clock.sleep)
	instance, err := m.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, m.memory), m.compiled, config)
	if err != nil {
		return m.explain(err)
	}
	if instance.IsClosed() {
		return m.explain(sys.NewExitError(0))
	}
	m.entry = instance.ExportedFunction(entryPoint)
	useOneCore()
	return nil
}

func (m *machine) call(ctx context.Context, request []byte, printed *head) ([]byte, *Fault) {
	m.request, m.reply = request, m.reply[:0]
	m.printed, m.output, m.memory.denied = nil, 0, false
	m.clock.sleep(int64(time.Millisecond))
	if _, err := m.entry.Call(ctx, uint64(len(request))); err != nil {
		return nil, m.explain(err)
	}
	_, _ = printed.Write(m.printed) // it cannot fail
	return m.reply, nil
}

func (m *machine) explain(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if m.memory.denied {
		return m.memory.fault()
	}
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return &Fault{What: "stopped running", Detail: fmt.Sprintf("exit code %d\n%s", exit.ExitCode(), m.printed)}
	}
	return &Fault{What: "crashed", Detail: fmt.Sprintf("%.1000s\n%s", err, m.printed)}
}

// The host's functions stop a guest by panicking, which wazero returns as the call's error.

func (m *machine) read(_ context.Context, guest api.Module, stack []uint64) {
	if !guest.Memory().Write(api.DecodeU32(stack[0]), m.request) {
		panic(&Fault{What: "crashed", Detail: "it gave read an address outside its memory"})
	}
}

func (m *machine) write(_ context.Context, guest api.Module, stack []uint64) {
	part, ok := guest.Memory().Read(api.DecodeU32(stack[0]), api.DecodeU32(stack[1]))
	if !ok {
		panic(&Fault{What: "crashed", Detail: "it gave write an address outside its memory"})
	}
	m.count(part)
	m.reply = append(m.reply, part...)
}

// Write takes the guest's standard output and error.
func (m *machine) Write(p []byte) (int, error) {
	m.count(p)
	return m.printed.Write(p)
}

func (m *machine) count(output []byte) {
	m.output += len(output)
	if m.output > MostOutput {
		panic(tooMuchOutput())
	}
}

func tooMuchOutput() *Fault {
	return &Fault{What: "wrote too much", Detail: fmt.Sprintf("the limit is %d bytes for one request", MostOutput)}
}

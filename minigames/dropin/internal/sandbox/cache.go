package sandbox

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// sealName is the file that holds the checksum of the rest of a folder of compiled code.
const sealName = "sha256"

// withCache calls compile with a folder that is either empty or just as an earlier
// compilation of this guest left it, since wazero checks only part of what it runs
// from there. If the folder cannot be used, as on a full disk, compile is given "".
func withCache(folder string, wasm []byte, compile func(folder string) error) error {
	if folder == "" {
		return compile("")
	}
	if isSealed(folder, wasm) && compile(folder) == nil {
		return nil
	}
	if os.RemoveAll(folder) != nil || compile(folder) != nil {
		return compile("")
	}
	if sum, err := checksum(folder, wasm); err == nil {
		_ = os.WriteFile(filepath.Join(folder, sealName), []byte(sum), 0o600) // without it, the next start is only slower
	}
	return nil
}

func isSealed(folder string, wasm []byte) bool {
	seal, err := os.ReadFile(filepath.Join(folder, sealName))
	if err != nil {
		return false
	}
	sum, err := checksum(folder, wasm)
	return err == nil && sum == string(seal)
}

// checksum covers the guest, and the name and content of each file but the seal.
func checksum(folder string, wasm []byte) (string, error) {
	sum := sha256.New()
	sum.Write(wasm)
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == sealName {
			return err
		}
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		sum.Write([]byte(name + "\x00"))
		_, err = io.Copy(sum, file)
		return err
	})
	return fmt.Sprintf("%x\n", sum.Sum(nil)), err
}

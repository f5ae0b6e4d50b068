package cmd

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

func (p *program) check([]string) error {
	err := p.chore(context.Background(), control.Request{Verb: "check"}, os.Stdout)
	if !isPartlyReadable(err) {
		return err
	}
	faults := strings.Split(err.Error(), "\n")
	if len(faults) > 1 {
		for _, fault := range faults {
			fmt.Println(text.Clean(fault))
		}
		faults[0] = "damaged, as listed"
	}
	return fmt.Errorf("database %s: %s; it is left as it is, and parlor repair NEW.db saves what can be read", p.setting("db"), faults[0])
}

func checkStore(s store, out io.Writer) error {
	values, err := s.Check()
	if err == nil {
		err = checkAccountKeys(s)
	}
	if err == nil {
		_, err = fmt.Fprintf(out, "ok: %s checked, and no damage found\n", text.Count(values, "value"))
	}
	return err
}

// checkAccountKeys finds a name that changed while the file was in format 1, where
// no checksum covers a key.
func checkAccountKeys(s store) error {
	const accounts = `{"bucket":"mud.account",`
	exported, export := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		export.CloseWithError(s.Export(export))
	}()
	defer func() {
		_ = exported.Close()
		<-done
	}()

	var faults []error
	for lines, reached := bufio.NewReader(exported), false; ; {
		line, err := lines.ReadBytes('\n')
		isAccount := bytes.HasPrefix(line, []byte(accounts))
		if errors.Is(err, io.EOF) || err == nil && reached && !isAccount {
			return errors.Join(faults...)
		} else if err != nil {
			return err
		}
		var account struct {
			Key   string
			Value mud.Player
		}
		reached = isAccount
		if isAccount && json.Unmarshal(line, &account) == nil && account.Key != strings.ToLower(account.Value.Name) {
			faults = append(faults, fmt.Errorf("mud.account %q is %w: it is the account of %s", account.Key, persist.ErrDamaged, account.Value.Name))
		}
	}
}

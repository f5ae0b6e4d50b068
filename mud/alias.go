package mud

import "strings"

// Alias returns a Host under another name, for something that comes and goes while
// the server runs. It has the seeds and the collections that a module of that name
// would, and [NewCollection] takes it at any time. It registers nothing.
func (s *Server) Alias(name string) *Host {
	return &Host{server: s, module: Module{Name: name}, log: s.log.With("module", name), alias: true}
}

// Taken reports whether a word is a module's name, or already means a command
// that was registered with [Host.AddCommand], if only as a prefix.
func (s *Server) Taken(word string) bool { return s.hasModule(word) || s.commands.means(word) }

// Owners returns the modules and aliases, installed or not, that have ever stored
// anything under a name: for "record", the "dice" of "dice.record".
func (*Server) Owners(tx *Tx, name string) (owners []string, err error) {
	buckets, err := tx.store.Buckets()
	for _, bucket := range buckets {
		if owner, ok := strings.CutSuffix(bucket, "."+name); ok {
			owners = append(owners, owner)
		}
	}
	return owners, err
}

package main

import (
	"fmt"
	"path/filepath"

	"linklings/online/relay/backup"
	"linklings/saves"
)

type backupFlags struct {
	Backup  string `xor:"backup" type:"path" placeholder:"FILE" help:"Write the database and the keys to FILE, and stop. The relay may be running."`
	Restore string `xor:"backup" type:"path" placeholder:"FILE" help:"Put a backup in place, and stop. The relay must not be running."`
	Hosted  bool   `help:"Use the relay of the launcher's Host here."`
}

// relayDir gives the relay's folder within a data folder.
func (f backupFlags) relayDir(data *saves.Store) string {
	if f.Hosted {
		return filepath.Join(data.Dir(), "hosted")
	}
	return filepath.Join(data.Dir(), "relay")
}

func (c *commandLine) backUp() error {
	data, err := saves.Find(c.DataDir)
	if err != nil {
		return err
	}
	dir := c.Backups.relayDir(data)
	if err := backup.Write(dir, c.Backups.Backup); err != nil {
		return err
	}
	fmt.Printf("Backed up %s to %s. It holds the relay's keys, so keep it private.\n", dir, c.Backups.Backup)
	return nil
}

func (c *commandLine) restore() error {
	data, err := saves.Find(c.DataDir)
	if err != nil {
		return err
	}
	dir := c.Backups.relayDir(data)
	replaced, err := backup.Restore(dir, c.Backups.Restore)
	if replaced != "" {
		fmt.Printf("What was there is now in %s. Delete it once all is well.\n", replaced)
	}
	if err == nil {
		fmt.Printf("Restored %s.\n", dir)
	}
	return err
}

package store

import (
	"database/sql"
	"encoding/json"
	"fmt"

	"unstuck/core/words"
)

// migrations[n] takes a database from version n, kept in user_version, to n+1. A released entry never changes.
var migrations = []string{
	// body is the report's JSON; the other columns repeat what is searched. The indexes cover every filter and
	// count, so that only the reports on a page are ever read.
	`CREATE TABLE reports (
		seq      INTEGER PRIMARY KEY,
		id       TEXT NOT NULL UNIQUE,
		started  INTEGER NOT NULL, -- Unix microseconds
		kind     TEXT NOT NULL,
		project  TEXT NOT NULL,
		tool     TEXT NOT NULL,
		provider TEXT NOT NULL,
		outcome  TEXT NOT NULL,
		body     TEXT NOT NULL
	);
	CREATE INDEX by_time    ON reports (started);
	CREATE INDEX by_kind    ON reports (kind, started);
	CREATE INDEX by_project ON reports (project, started, seq, kind);
	CREATE INDEX by_tool    ON reports (tool, started, seq, kind, project);
	CREATE INDEX by_outcome ON reports (outcome, provider, started);

	-- tally counts the reports of each bucket of time (2^33 microseconds, about 2.4 hours) by kind, by tool, and
	-- under each outcome by provider. Buckets are not days, so they hold in any time zone.
	CREATE TABLE tally (
		series TEXT NOT NULL,
		name   TEXT NOT NULL,
		bucket INTEGER NOT NULL,
		n      INTEGER NOT NULL,
		PRIMARY KEY (series, name, bucket)
	) WITHOUT ROWID;
	CREATE TRIGGER tally_empty AFTER UPDATE ON tally WHEN new.n = 0 BEGIN
		DELETE FROM tally WHERE (series, name, bucket) = (new.series, new.name, new.bucket);
	END;
	CREATE TRIGGER tally_insert AFTER INSERT ON reports BEGIN ` + addToTally("new", 1) + ` END;
	CREATE TRIGGER tally_delete AFTER DELETE ON reports BEGIN ` + addToTally("old", -1) + ` END;
	CREATE TRIGGER tally_update AFTER UPDATE ON reports
	WHEN (old.started, old.kind, old.tool, old.provider, old.outcome) != (new.started, new.kind, new.tool, new.provider, new.outcome)
	BEGIN ` + addToTally("new", 1) + addToTally("old", -1) + ` END;`,

	// Version 2 may hold reports of any kind, which an Unstuck that reads version 1 would take for retries.
	`CREATE INDEX by_update ON reports (` + updatedMs + `);`,

	// Version 3 adds runs, kept as reports are, and the filters that look into a report's body.
	`CREATE TABLE runs (
		seq     INTEGER PRIMARY KEY,
		id      TEXT NOT NULL UNIQUE,
		started INTEGER NOT NULL, -- Unix microseconds
		ended   INTEGER NOT NULL, -- likewise; the largest integer while it is running
		project TEXT NOT NULL,
		outcome TEXT NOT NULL,
		memo    TEXT NOT NULL,
		body    TEXT NOT NULL
	);
	CREATE INDEX runs_by_time    ON runs (started, seq, ended);
	CREATE INDEX runs_by_outcome ON runs (outcome, started, seq, ended);
	CREATE INDEX runs_by_project ON runs (project, started, seq, ended, outcome);
	CREATE INDEX runs_by_end     ON runs (ended, started, outcome, project);
	CREATE INDEX runs_with_memo  ON runs (ended, started) WHERE memo != '';

	CREATE INDEX by_run      ON reports (` + runOfRow + `, started);
	CREATE INDEX by_ending   ON reports (` + endingOfRow + `, started);
	CREATE INDEX by_action   ON reports (` + actionOfRow + `, started);
	CREATE INDEX by_redirect ON reports (` + rowWasRedirected + `, started);`,

	// Version 4 finds a session's reports, and those of its subagents.
	`CREATE INDEX by_session ON reports (` + sessionOfRow + `, started);
	CREATE INDEX by_top     ON reports (` + topOfRow + `, started);`,

	// Version 5 finds runs by their check and their subagents, and sums them.
	`CREATE INDEX runs_by_check ON runs (` + checkOfRow + `, started, seq, ended, outcome, project) WHERE ` + checkOfRow + ` NOT NULL;
	CREATE INDEX runs_unfinished ON runs (started, seq, ended, outcome, project, ` + checkOfRow + `) WHERE ` + rowHasUnfinished + `;
	CREATE INDEX runs_by_length ON runs (ended - started) WHERE outcome != 'running';` + createTotals(),
}

const (
	versionWithRuns     = 3
	versionWithSessions = 4
	versionWithTotals   = 5
)

// updatedMs is SQL for when a row's report last changed, in Unix milliseconds. It is an expression and no column,
// so that it also works on a database of version 1 that cannot be written.
const updatedMs = `iif(json_valid(body), CAST(round(unixepoch(body ->> 'updatedAt', 'subsec') * 1000) AS INTEGER), NULL)`

// More SQL of that sort. Each is part of a migration, and so never changes.
const (
	runOfRow         = `iif(json_valid(body), body ->> 'runId', NULL)`
	sessionOfRow     = `iif(json_valid(body), body ->> 'sessionId', NULL)`
	topOfRow         = `iif(json_valid(body), body ->> '$.top.sessionId', NULL)`
	endingOfRow      = `iif(json_valid(body), ifnull(body ->> 'ending', iif(body ->> 'outcome' = 'recovered', 'recovered', NULL)), NULL)`
	actionOfRow      = `iif(json_valid(body), ifnull(body ->> 'action', body ->> '$.budget.action'), NULL)`
	rowWasRedirected = `iif(json_valid(body), body ->> 'action' = 'redirected' OR body ->> '$.recovery.redirects' > 0, NULL)`
	checkOfRow       = `iif(json_valid(body), body ->> 'check', NULL)`
	rowHasUnfinished = `iif(json_valid(body), body ->> '$.subagents.unfinished' > 0, NULL)`
)

// stateOfRow is Report.State(false) in SQL.
const stateOfRow = `CASE
	WHEN outcome != '' THEN outcome
	WHEN NOT json_valid(body) THEN NULL
	WHEN body ->> 'ending' != '' THEN body ->> 'ending'
	WHEN ifnull(body ->> 'resumedAt', body ->> '$.budget.resumedAt') NOT NULL THEN 'resumed'
	WHEN ` + actionOfRow + ` = 'paused' THEN 'stuck'
	WHEN body ->> 'cutoff' NOT NULL AND body ->> 'recovery' NOT NULL THEN 'continued'
	ELSE ifnull(` + actionOfRow + `, 'observed') END`

// createStateIndex is no migration, since an earlier Unstuck can still use the file. If stateOfRow changes after a release,
// the index needs another name. It takes the place of by_ending, which stays because those releases name it in queries.
const createStateIndex = `CREATE INDEX IF NOT EXISTS by_state ON reports (` + stateOfRow + `, started)`

func addToTally(row string, n int) string {
	return fmt.Sprintf(`INSERT INTO tally VALUES
		('kind', %[1]s.kind, %[1]s.started >> 33, %[2]d),
		('tool', %[1]s.tool, %[1]s.started >> 33, %[2]d),
		(%[1]s.outcome, %[1]s.provider, %[1]s.started >> 33, %[2]d)
		ON CONFLICT DO UPDATE SET n = n + excluded.n;`, row, n)
}

// newerError is the version of a database that a later Unstuck wrote.
type newerError int

func (version newerError) Error() string { return version.Unwrap().Error() }

func (version newerError) Unwrap() error {
	return words.Error("error.store.newer", "Theirs", int(version), "Ours", len(migrations))
}

func checkVersion(db interface{ QueryRow(string, ...any) *sql.Row }) (version int, err error) {
	// Naming the schema table makes SQLite read it, and so find damage there.
	err = db.QueryRow(`SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`).Scan(&version, new(int))
	switch {
	case err != nil:
		return 0, err
	case version < 0:
		return 0, words.Error("error.store.damaged.version", "What", errDamaged, "Version", version)
	case version > len(migrations):
		return 0, newerError(version)
	}
	return version, nil
}

func migrate(tx *sql.Tx) error {
	version, err := checkVersion(tx)
	for ; err == nil && version < len(migrations); version++ {
		_, err = tx.Exec(fmt.Sprintf("%s PRAGMA user_version = %d", migrations[version], version+1))
	}
	if err == nil {
		_, err = tx.Exec(createStateIndex)
	}
	return err
}

func (d *database) erase(ids []string) error {
	_, err := d.write.Exec(`DELETE FROM reports WHERE id IN (SELECT value FROM json_each(?))`, jsonArray(ids))
	return err
}

func jsonArray[T string | int64 | [2]int64](items []T) string {
	out, _ := json.Marshal(items) // these always encode
	return string(out)
}

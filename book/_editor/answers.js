// The reader's answers, kept in this browser. Each task has a record of its own, so that two tabs
// do not overwrite each other. A record is {version, code, passed}: the text in the editor, and the
// text that last passed, or null. A new version must use new keys, and read the older ones.
//
// A browser gives all the sites on one host the same storage, so version 2's keys hold the site's
// path. Version 1's do not. Any copy of the course may have written those, so none changes them.
const VERSION = 2;

export class Answer {
  /** `root` is the address of the site's top folder, and may be relative. */
  constructor(root, page, task) {
    const site = new URL(root || ".", location).pathname;
    this.key = `mlcourse/answers/${VERSION}${site}${page}/${task}`;
    this.keyOfVersion1 = `mlcourse/answers/1/${page}/${task}`;
  }

  /** Return the record, or null if there is none that can be read. */
  load() {
    const record = read(this.key);
    if (record) return record;
    const old = read(this.keyOfVersion1);
    if (old) this.save(old.code, old.passed);
    return old;
  }

  /** Store a record, and say whether the browser allowed it. */
  save(code, passed) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: VERSION, code, passed }));
      return true;
    } catch {
      return false;
    }
  }
}

function read(key) {
  try {
    const record = JSON.parse(localStorage.getItem(key));
    return typeof record?.code === "string" ? record : null;
  } catch {
    return null;
  }
}

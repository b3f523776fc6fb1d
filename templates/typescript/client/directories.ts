/** Which files of a directory are uploaded. Nothing is sent or left out in silence. */

import { glob } from "../_runtime/builtins.js";
import { listing } from "../_runtime/index.js";
import { refuse } from "./checks.js";
import { load } from "./node.js";

const SECRET = new RegExp(
  "^(?:\\.env\\..*|.*\\.env|credentials|\\.(?:envrc|git-credentials|netrc|npmrc|pgpass|pypirc)" +
    "|id_(?:dsa|rsa|ecdsa|ed25519))$",
  "is",
);
const SAMPLE = /\.(?:example|sample|template)$/;

/** Patterns with `*` and `?`, for a file's name or for its path in the directory. */
export interface Choice {
  includeFiles?: readonly string[] | undefined;
  excludeFiles?: readonly string[] | undefined;
}

/** Stops at a link, a special file or a likely secret of which the caller has said nothing. */
export async function filesIn(
  key: string,
  root: string,
  skip: readonly string[],
  { includeFiles = [], excludeFiles = [] }: Choice,
): Promise<string[]> {
  const { readdir, stat } = await load("fs/promises");
  const [folders, files, doubtful] = [[""], [] as string[], [] as string[]];
  for (const folder of folders) {
    for (const entry of await readdir(`${root}/${folder}`, { withFileTypes: true })) {
      const { name } = entry;
      const path = folder + name;
      const matches = (pattern: string) => glob(path, pattern) || glob(name, pattern);
      if (skip.includes(name) || excludeFiles.some(matches)) continue;
      if (entry.isDirectory()) {
        folders.push(`${path}/`);
      } else if (entry.isFile() && (!SECRET.test(name) || SAMPLE.test(name))) {
        files.push(path);
      } else if (!includeFiles.some(matches)) {
        doubtful.push(path);
      } else if ((await stat(`${root}/${path}`).catch(() => undefined))?.isFile()) {
        files.push(path);
      } else {
        refuse(key, `${JSON.stringify(path)} leads to no regular file; name it in excludeFiles`);
      }
    }
  }
  if (doubtful.length > 0) {
    const what = `holds a link, a special file or a likely secret: ${listing(doubtful.sort())}`;
    refuse(key, `${what}; name each in includeFiles or excludeFiles`);
  }
  return files.sort();
}

// Unpacks the site's archives, which are in tar's format, into Python's file system.

const BLOCK = 512;
const LONG_NAME = "L".charCodeAt(0);
const decoder = new TextDecoder();

const textOf = (bytes) => decoder.decode(bytes).replace(/\0[^]*/, "");

/** Return each file of an archive, as its path and its bytes. */
export async function membersOf(response) {
  const tar = new Uint8Array(await response.arrayBuffer());
  const members = [];
  let longName = "";
  for (let at = 0; tar[at]; ) {
    const header = tar.subarray(at, at + BLOCK);
    const size = parseInt(textOf(header.subarray(124, 136)), 8);
    const bytes = tar.subarray(at + BLOCK, at + BLOCK + size);
    if (header[156] === LONG_NAME) {
      longName = textOf(bytes);
    } else {
      members.push([longName || textOf(header.subarray(0, 100)), bytes]);
      longName = "";
    }
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return members;
}

export function writeMembers(fileSystem, folder, members) {
  const made = new Set();
  for (const [name, bytes] of members) {
    const path = `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) fileSystem.mkdirTree(parent);
    made.add(parent);
    fileSystem.writeFile(path, bytes, { canOwn: true });
  }
}

// Writes a zip file. The browser's gzip does the compressing, and works out the checksum.

const UTF_8_NAME = 0x800;
const DEFLATED = 8;
const VERSION = 20;
const FIRST_OF_1980 = 0x21;

// `files` holds [path, bytes] for each file.
export async function zipOf(files) {
  const [entries, index] = [[], []];
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const gzip = await gzipOf(bytes);
    const [packed, checksum] = [gzip.slice(10, -8), gzip.slice(-8, -4)];
    const details = [
      shorts(VERSION, UTF_8_NAME, DEFLATED, 0, FIRST_OF_1980),
      checksum,
      longs(packed.size, bytes.length),
      shorts(name.length, 0),
    ];
    const offset = new Blob(entries).size;
    entries.push("PK\x03\x04", ...details, name, packed);
    index.push("PK\x01\x02", shorts(VERSION), ...details, shorts(0, 0, 0), longs(0, offset), name);
  }
  const sizes = longs(new Blob(index).size, new Blob(entries).size);
  const end = ["PK\x05\x06", shorts(0, 0, files.length, files.length), sizes, shorts(0)];
  return new Blob([...entries, ...index, ...end], { type: "application/zip" });
}

function gzipOf(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

const shorts = (...numbers) => new Uint16Array(numbers);
const longs = (...numbers) => new Uint32Array(numbers);

// Stands in for string-width in the bundle. yargs measures only the help text, which is ASCII, and the real
// module's Unicode tables take longer to load than a small file takes to migrate.
export default function stringWidth(text) {
  return text.length;
}

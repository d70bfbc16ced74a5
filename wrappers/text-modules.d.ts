// The build bundles these files as text.
declare module "*.in" {
  const text: string;
  export default text;
}

declare module "*.h" {
  const text: string;
  export default text;
}

/** Bad usage or bad input. The command line prints the message alone and exits with 2. */
export class UserError extends Error {
  override readonly name = "UserError";
}

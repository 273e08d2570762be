/** What the library says when it refuses a call, which then changed nothing. */
export class SurefootError extends Error {
  override readonly name = "SurefootError";
  /** `"stale"` for a freed object or a removed part, `"wrongKind"` for another class, or `"invalid"`. More may come. */
  readonly kind: string;

  constructor(kind: string, message: string) {
    super(message);
    this.kind = kind;
  }
}

const NOT_ALLOWED = "this user has no permission for it";

const CAUSES: Record<string, string | undefined> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would pass the size that the system allows",
  EROFS: "the file system is read-only",
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EIO: "the device reports an error",
};

/** One sentence for an error of the file system that is no fault of the program's. `place` is for one without a path. */
export function explainFileError(error: unknown, place: string): string | undefined {
  const { code = "", path = place } = (error ?? {}) as NodeJS.ErrnoException;
  return CAUSES[code] && `Cannot use ${path} (${code}): ${CAUSES[code]}.`;
}

// What a tab remembers across a reload. A browser that blocks storage remembers nothing.

export function recall(name: string): string {
  try {
    return sessionStorage.getItem(`frameloop-${name}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(name: string, text: string): void {
  try {
    sessionStorage.setItem(`frameloop-${name}`, text);
  } catch {
    // The page works without it.
  }
}

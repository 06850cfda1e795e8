declare function addToLibrary(symbols: Record<string, string | string[]>): void;

// The server gives the page this file from the marked WebJar.
export * from 'marked';

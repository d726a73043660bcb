import { Button, Center, Group } from "@mantine/core";
import { Component, type ReactNode } from "react";
import { ErrorNotice } from "../components/Notice";

/** Keeps a part's failure, to load or to draw, from taking the rest of the page with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    return (
      <Center p="xl">
        <ErrorNotice error={this.state.error} title="This part of the page could not be shown">
          <Group mt="sm" gap="xs">
            <Button size="xs" variant="default" onClick={() => this.setState({ error: undefined })}>
              Try again
            </Button>
            <Button size="xs" variant="default" onClick={() => location.reload()}>
              Reload the page
            </Button>
          </Group>
        </ErrorNotice>
      </Center>
    );
  }
}

from capture_server.cli import main

main(prog_name="capture")
